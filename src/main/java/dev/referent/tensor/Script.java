package dev.referent.tensor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import ai.djl.pytorch.engine.PtNDManager;
import ai.djl.pytorch.engine.PtSymbolBlock;
import ai.djl.pytorch.jni.IValue;
import ai.djl.pytorch.jni.IValueUtils;
import ai.djl.pytorch.jni.JniUtils;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * The methods of one TorchScript source file, which reach the operators that DJL does not wrap. A script has no state,
 * lives as long as the process, and may be called from many threads at once.
 */
public final class Script {
    private static final String PICKLED_EMPTY_TUPLE = "\200\002).";
    private static final String PICKLED_MODULE = "\200\002c__torch__\nKernels\n)\201}(X\010\000\000\000training\211ub.";

    private static final Map<String, Script> COMPILED = new ConcurrentHashMap<>();

    private final PtSymbolBlock module;

    private Script(Class<?> owner, String name) {
        PtNDManager host = Torch.host();
        try (InputStream source = Objects.requireNonNull(owner.getResourceAsStream(name + ".torchscript"))) {
            module = JniUtils.loadModule(host, new ByteArrayInputStream(archive(source.readAllBytes())), false, false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The resource {@code NAME.torchscript}, which defines the class {@code Kernels}. */
    static Script named(String name) {
        return beside(Script.class, name);
    }

    /** The same, for a resource in another class's package. */
    public static Script beside(Class<?> owner, String name) {
        return COMPILED.computeIfAbsent(name, unused -> new Script(owner, name));
    }

    /** Runs a method without gradients. Arguments are tensors, numbers, booleans, ASCII strings and {@code long[]}. */
    public Tensor call(String method, Object... arguments) {
        return new Tensor(run(method, arguments));
    }

    /** The same for a method that returns a tuple of tensors. */
    public List<Tensor> callForTuple(String method, Object... arguments) {
        try (IValue tuple = run(method, arguments)) {
            return Arrays.stream(tuple.toIValueTuple()).map(Tensor::new).toList();
        }
    }

    private IValue run(String method, Object[] arguments) {
        Torch.prepareThread(Torch.threads());
        IValue[] values = new IValue[arguments.length];
        try {
            for (int i = 0; i < values.length; i++) {
                values[i] = convert(arguments[i]);
            }
            return IValueUtils.runMethod(module, method, values);
        } finally {
            for (int i = 0; i < values.length; i++) {
                if (values[i] != null && !(arguments[i] instanceof Tensor)) {
                    values[i].close();
                }
            }
        }
    }

    private static IValue convert(Object argument) {
        if (argument instanceof Tensor tensor) {
            return tensor.value();
        } else if (argument instanceof Integer number) {
            return IValue.from(number.longValue());
        } else if (argument instanceof Long number) {
            return IValue.from(number.longValue());
        } else if (argument instanceof Double number) {
            return IValue.from(number.doubleValue());
        } else if (argument instanceof Boolean flag) {
            return IValue.from(flag.booleanValue());
        } else if (argument instanceof String text) {
            return IValue.from(text);
        } else if (argument instanceof long[] numbers) {
            return IValue.listFrom(numbers);
        }
        throw new IllegalArgumentException("a kernel cannot take a " + argument.getClass());
    }

    /** What {@code torch.jit.save} would write for a module without parameters. */
    private static byte[] archive(byte[] source) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            add(zip, "code/__torch__.py", source);
            add(zip, "version", "10".getBytes(ISO_8859_1));
            add(zip, "constants.pkl", PICKLED_EMPTY_TUPLE.getBytes(ISO_8859_1));
            add(zip, "data.pkl", PICKLED_MODULE.getBytes(ISO_8859_1));
        }
        return bytes.toByteArray();
    }

    private static void add(ZipOutputStream zip, String name, byte[] content) throws IOException {
        zip.putNextEntry(new ZipEntry("kernels/" + name));
        zip.write(content);
    }
}
