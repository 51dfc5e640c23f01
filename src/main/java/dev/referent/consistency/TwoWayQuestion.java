package dev.referent.consistency;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.stream.Collectors;

/** A question with two options, in the wording of Sakata et al., appendix B.8. */
public record TwoWayQuestion(String a, String b) {
    public static final List<String> ANSWERS = List.of(" A", " B");

    private record Example(String mention, String a, String b, char answer) {}

    /** Five of each answer, in no pattern. Some mentions repeat their option, and some are other names for it. */
    private static final List<Example> EXAMPLES = List.of(
            new Example("Mozart", "Vienna", "Wolfgang Amadeus Mozart", 'B'),
            new Example("Holland", "Netherlands", "Denmark", 'A'),
            new Example("Toyota", "Toyota", "Honda", 'A'),
            new Example("Lincoln", "George Washington", "Abraham Lincoln", 'B'),
            new Example("the UN", "United Nations", "European Union", 'A'),
            new Example("Bombay", "Karachi", "Mumbai", 'B'),
            new Example("Everest", "Mont Blanc", "Mount Everest", 'B'),
            new Example("Curie", "Marie Curie", "Isaac Newton", 'A'),
            new Example("the Nile", "Amazon River", "Nile", 'B'),
            new Example("Harvard", "Harvard University", "Yale University", 'A'));

    /** What every question begins with. Its last token is the X that gets patched. */
    public static String prefix() {
        return EXAMPLES.stream()
                        .map(example -> "Does " + example.mention()
                                + new TwoWayQuestion(example.a(), example.b()).rest() + " " + example.answer() + "\n\n")
                        .collect(Collectors.joining())
                + "Does X";
    }

    /** Whether the right option comes first. A hash decides, so that the order is balanced and repeats. */
    static boolean rightComesFirst(String form, String entity) {
        try {
            byte[] hash =
                    MessageDigest.getInstance("MD5").digest((form + "\t" + entity).getBytes(StandardCharsets.UTF_8));
            return (hash[hash.length - 1] & 1) == 0;
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("the JVM has no MD5", e);
        }
    }

    /** What follows the X. */
    public String rest() {
        return " refer to A or B?\nOne-word answer only.\nA: " + a + "\nB: " + b + "\nAnswer:";
    }
}
