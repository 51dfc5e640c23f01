package dev.referent.cli;

import dev.referent.corpus.CorpusNames;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The values that flags take. A wrong one is a wrong call, found before anything starts. */
final class Converters {
    private Converters() {}

    /** @param numbers ascending; empty for all */
    record Layers(List<Integer> numbers) {}

    static final class LayerList implements ITypeConverter<Layers> {
        private static final Pattern RANGE = Pattern.compile("\\s*(\\d{1,3})(?:-(\\d{1,3}))?\\s*");

        @Override
        public Layers convert(String text) {
            if (text.equalsIgnoreCase("all")) {
                return new Layers(List.of());
            }
            Set<Integer> layers = new TreeSet<>();
            for (String part : text.split(",", -1)) {
                Matcher range = RANGE.matcher(part);
                int first = range.matches() ? Integer.parseInt(range.group(1)) : -1;
                int last = first < 0 || range.group(2) == null ? first : Integer.parseInt(range.group(2));
                if (first < 0 || last < first) {
                    throw new TypeConversionException("write layers like 6, or 0,6,12, or 4-8, or all");
                }
                IntStream.rangeClosed(first, last).forEach(layers::add);
            }
            return new Layers(List.copyOf(layers));
        }
    }

    static final class Positive implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return between(text, 1, Integer.MAX_VALUE, "a whole number, 1 or more");
        }
    }

    static final class Port implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return between(text, 0, 65_535, "a port from 1 to 65535, or 0 for any free one");
        }
    }

    static final class CorpusName implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            CorpusNames.problem(text).ifPresent(problem -> {
                throw new TypeConversionException(problem);
            });
            return text;
        }
    }

    /** Picocli's own message would list the choices in capitals. */
    static <E extends Enum<E>> ITypeConverter<E> oneOf(E[] choices) {
        return text -> Arrays.stream(choices)
                .filter(choice -> choice.name().equalsIgnoreCase(text.strip()))
                .findFirst()
                .orElseThrow(() -> new TypeConversionException("'" + text + "' is not one of "
                        + Arrays.toString(choices).toLowerCase(Locale.ROOT)));
    }

    private static int between(String text, int least, int most, String expected) {
        int value = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : -1;
        if (value < least || value > most) {
            throw new TypeConversionException("'" + text + "' is not " + expected);
        }
        return value;
    }
}
