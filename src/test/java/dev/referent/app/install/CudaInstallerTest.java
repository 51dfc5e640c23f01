package dev.referent.app.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.referent.base.Hashes;
import dev.referent.base.Progress;
import dev.referent.base.UserException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two small made-up wheels stand for the real ones. */
@Timeout(60)
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class CudaInstallerTest implements Progress {
    private static final String TORCH = "torch-1-py3.whl";
    private static final String BLAS = "nvidia_blas-1-py3.whl";
    private static final String TORCH_LIBRARY = "torch/lib/libtorch.so";
    private static final String BLAS_LIBRARY = "nvidia/blas/lib/libblas.so";
    private static final byte[] TORCH_CODE = randomBytes(300_000);
    private static final byte[] BLAS_CODE = randomBytes(50_000);

    private final Map<String, String> env = new HashMap<>();
    private final List<String> notes = new CopyOnWriteArrayList<>();
    private final List<String> finished = new CopyOnWriteArrayList<>();
    private WheelServer server;
    private byte[] torch;
    private byte[] blas;
    private List<Wheel> wheels;
    private Path folder;

    @TempDir
    Path home;

    @BeforeEach
    void serveTheWheels() throws IOException {
        torch = zip(Map.of(TORCH_LIBRARY, TORCH_CODE, "torch/nn.py", randomBytes(9), "../../../out", randomBytes(9)));
        blas = zip(Map.of(BLAS_LIBRARY, BLAS_CODE));
        wheels = List.of(
                new Wheel(pin(TORCH, torch), List.of("torch-1+cu-py3.whl"), List.of(pin(TORCH_LIBRARY, TORCH_CODE))),
                new Wheel(pin(BLAS, blas), List.of(), List.of(pin(BLAS_LIBRARY, BLAS_CODE))));
        server = new WheelServer();
        server.files.putAll(Map.of("/" + TORCH, torch, "/" + BLAS, blas));
        env.put("HOME", home.toString());
        folder = home.resolve(".cache/referent/libtorch-2.7.1-cu126");
    }

    @AfterEach
    void stopTheServer() {
        server.close();
    }

    @Test
    void onlyThePinnedFilesAreInstalledAndASecondRunFetchesNothing() throws IOException {
        assertThat(install()).isTrue();
        assertInstalled();
        try (Stream<Path> files = Files.walk(home)) {
            assertThat(files.filter(Files::isRegularFile))
                    .containsExactlyInAnyOrder(
                            folder.resolve(TORCH_LIBRARY), folder.resolve(BLAS_LIBRARY), Path.of(folder + ".lock"));
        }
        assertThat(finished)
                .containsExactly(
                        "Downloading libtorch " + (torch.length + blas.length), "Unpacking libtorch " + 350_000);
        assertThat(notes).singleElement().asString().contains("no GPU");
        server.close();
        assertThat(install()).isFalse();
    }

    @Test
    void anIndexIsFollowedToWhereverItKeepsAWheelUnderEitherName() throws IOException {
        server.files.clear();
        server.files.putAll(Map.of(
                "/whl/torch/",
                "<a href=\"/torch-0-py3.whl\">a</a><a href=\"/whl/torch-1%2Bcu-py3.whl#sha256=0\">b</a>"
                        .getBytes(UTF_8),
                "/whl/torch-1%2Bcu-py3.whl",
                zip(Map.of(TORCH_LIBRARY, TORCH_CODE, "other/METADATA", randomBytes(99))),
                "/whl/nvidia-blas/",
                ("<a href='../../far/" + BLAS + "'>c</a>").getBytes(UTF_8),
                "/far/" + BLAS,
                blas));
        installer().install(server.address() + "/whl/", true);
        assertInstalled();
    }

    @Test
    void aBrokenDownloadInstallsNothingAndTheNextRunResumesIt() {
        server.budget.set(torch.length + 1000);
        assertRefused(BLAS, "the download resumes");
        server.budget.set(Long.MAX_VALUE);
        server.downloads.clear();
        install();
        assertInstalled();
        assertThat(server.downloads).containsExactly("/" + BLAS + " from 1000");
    }

    @Test
    void aWheelWithTheWrongChecksumIsRefused() {
        server.files.put("/" + BLAS, new byte[blas.length]);
        assertRefused(BLAS, "wrong SHA-256");
    }

    @ParameterizedTest
    @CsvSource({
        "torch/lib/libtorch.so, 299999, wrong SHA-256",
        "torch/lib/libtorch.so, 900000, wrong SHA-256",
        "other.so, 1, has no torch/lib/libtorch.so"
    })
    void aWheelOfTheOtherNameMustHoldThePinnedFiles(String entry, int size, String reason) throws IOException {
        server.files.remove("/" + TORCH);
        server.files.put("/torch-1%2Bcu-py3.whl", zip(Map.of(entry, randomBytes(size))));
        assertRefused(reason, "Nothing was installed");
        server.files.put("/torch-1%2Bcu-py3.whl", torch);
        install();
        assertInstalled();
    }

    @Test
    void missingWheelsAreNamedBeforeAnyIsFetched() {
        server.files.remove("/" + BLAS);
        assertRefused("does not offer", BLAS, "--from");
        assertThat(server.downloads).isEmpty();
    }

    @Test
    void aLocalFolderNeedsNoNetworkAndKeepsItsFiles() throws IOException {
        server.close();
        Path local = Files.createDirectory(home.resolve("wheels"));
        Files.write(local.resolve(TORCH), torch);
        assertThatThrownBy(() -> installer().install("~/wheels", true)).hasMessageContaining(BLAS);
        Files.write(local.resolve(BLAS), Arrays.copyOf(blas, 1000));
        assertThatThrownBy(() -> installer().install("~/wheels", true))
                .hasMessageContainingAll(local.resolve(BLAS) + " is damaged", "Replace it");
        assertThat(folder).doesNotExist();
        assertThat(local.resolve(BLAS)).exists();
        Files.write(local.resolve(BLAS), blas);
        installer().install("~/wheels", true);
        assertInstalled();
        assertThat(local.resolve(TORCH)).hasBinaryContent(torch);
    }

    @ParameterizedTest
    @CsvSource({
        "nowhere, There is no folder nowhere",
        "http://me:secret@127.0.0.1/, no user",
        "ftp://127.0.0.1/, --from"
    })
    void aWrongSourceIsExplained(String source, String message) {
        assertThatThrownBy(() -> installer().install(source, true))
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret");
    }

    @Test
    void aDiskThatIsTooSmallIsNamedBeforeAnythingIsFetched() {
        wheels = List.of(new Wheel(pin(TORCH, torch), List.of(), List.of(new Wheel.Pin(TORCH_LIBRARY, 1L << 60, ""))));
        assertRefused("MB free", "REFERENT_CUDA_DIR");
        assertThat(server.downloads).isEmpty();
    }

    @Test
    void aFileThatWasLostIsFetchedAgainAlone() throws IOException {
        install();
        Files.delete(folder.resolve(BLAS_LIBRARY));
        server.downloads.clear();
        assertThat(install()).isTrue();
        assertInstalled();
        assertThat(server.downloads).containsExactly("/" + BLAS + " from 0");
    }

    @Test
    void installsAtTheSameTimeShareOneDownload() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        try {
            int installs = 0;
            for (Future<Boolean> result : pool.invokeAll(Collections.<Callable<Boolean>>nCopies(3, this::install))) {
                installs += result.get() ? 1 : 0;
            }
            assertThat(installs).isOne();
        } finally {
            pool.shutdownNow();
        }
        assertInstalled();
        assertThat(server.downloads).hasSize(2);
    }

    @Test
    void removingLeavesTheRestOfAChosenFolder() throws IOException {
        env.put("REFERENT_CUDA_DIR", "~/tools");
        folder = home.resolve("tools/libtorch-2.7.1-cu126");
        install();
        assertInstalled();
        Path other = Files.createFile(home.resolve("tools/mine"));
        assertThat(installer().remove()).isTrue();
        assertThat(home.resolve("tools").toFile().list()).containsOnly("mine", "libtorch-2.7.1-cu126.lock");
        assertThat(other).exists();
        assertThat(installer().remove()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            echo '570.86.10, 12.0, NVIDIA GeForce RTX 5090'               | RTX 5090 has compute capability 12.0
            echo '470.57.02, 3.7, Tesla K80'                              | Use a newer card
            echo '520.61.05, 8.0, NVIDIA A100'                            | needs 525 or newer
            case $1 in *compute_cap*) exit 2;; esac; echo '470.57.02, T4' | driver here is version 470
            """)
    void aCardThatCannotRunTheBuildIsRefusedBeforeTheDownload(String script, String message) throws IOException {
        fakeNvidiaSmi(script);
        assertRefused(message, "--skip-gpu-check");
        assertThat(server.downloads).isEmpty();
        assertThat(installer().install(server.address(), false)).isTrue();
    }

    @Test
    void oneCardThatCanRunItIsEnough() throws IOException {
        fakeNvidiaSmi("echo '570.86.10, 10.0, NVIDIA B200'; echo '570.86.10, 8.9, NVIDIA L4'");
        assertThat(install()).isTrue();
        assertThat(notes).singleElement().asString().contains("Warning: NVIDIA B200");
    }

    @ParameterizedTest
    @CsvSource({"Mac OS X, aarch64", "Linux, aarch64", "Windows 11, amd64"})
    void otherPlatformsAreRefused(String system, String processor) {
        assertThatThrownBy(() -> CudaInstaller.requirePlatform(system, processor))
                .hasMessageContainingAll("Linux on x86-64", system + " on " + processor);
    }

    /** The libraries are those that readelf lists as needed by DJL's bridge, and by what it loads in turn. */
    @Test
    void theRealPinsHoldEveryLibraryThatIsLinkedTo() {
        List<Wheel.Pin> pins = Wheel.ofCudaBuild().stream()
                .flatMap(wheel -> wheel.contents().stream())
                .toList();
        assertThat(pins)
                .allMatch(pin -> pin.sha256().matches("[0-9a-f]{64}"))
                .allMatch(pin -> pin.name().matches("(\\w[\\w.-]*/)+\\w[\\w.-]*"));
        String linked = "c10 c10_cuda torch torch_cpu torch_cuda gomp cupti cudart cusparse cufft cufile cusparseLt"
                + " curand cublas cublasLt cudnn nccl nvJitLink";
        assertThat(linked.split(" "))
                .allMatch(library -> pins.stream().anyMatch(pin -> pin.name().contains("/lib" + library + ".so")));
    }

    private CudaInstaller installer() {
        return new CudaInstaller(wheels, env, this);
    }

    private boolean install() {
        return installer().install(server.address(), true);
    }

    private void assertInstalled() {
        assertThat(folder.resolve(TORCH_LIBRARY)).hasBinaryContent(TORCH_CODE);
        assertThat(folder.resolve(BLAS_LIBRARY)).hasBinaryContent(BLAS_CODE);
    }

    private void assertRefused(String... message) {
        assertThatThrownBy(this::install).isInstanceOf(UserException.class).hasMessageContainingAll(message);
        assertThat(folder).doesNotExist();
    }

    private void fakeNvidiaSmi(String script) throws IOException {
        Path program = Files.writeString(home.resolve("nvidia-smi"), "#!/bin/sh\n" + script + "\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        env.put("PATH", home.toString());
    }

    private static Wheel.Pin pin(String name, byte[] bytes) {
        return new Wheel.Pin(name, bytes.length, Hashes.hex(bytes, 64));
    }

    private static byte[] zip(Map<String, byte[]> entries) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] randomBytes(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }

    @Override
    public void update(String task, long done, long total, Unit unit) {
        if (done >= total) {
            finished.add(task + " " + total);
        }
    }

    @Override
    public void note(String message) {
        notes.add(message);
    }
}
