package dev.referent.corpus.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.base.Json;
import dev.referent.base.Texts;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Draft;
import dev.referent.corpus.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SplitterTest {
    private static List<String> split(String text) {
        return new SentenceSplitter()
                .split(new Draft(text, List.of())).stream().map(Draft::text).toList();
    }

    @Test
    void titlesInitialsAndWrappedLinesEndNoSentence() {
        assertThat(
                        split(
                                " Dr. Jones met J. K. Rowling in St. Louis. It cost $3.50, e.g. In\ncash! Why?\n\nA title\n東京です。京都です。"))
                .containsExactly(
                        "Dr. Jones met J. K. Rowling in St. Louis.",
                        "It cost $3.50, e.g. In\ncash!",
                        "Why?",
                        "A title",
                        "東京です。",
                        "京都です。");
    }

    @Test
    void aTextWithoutStopsIsCutToWhatAModelTakes() {
        for (String word : List.of("word ", "東", "🎉", "e\u0301")) {
            List<String> parts = split(word.repeat(3000));
            assertThat(String.join("", parts).replace(" ", ""))
                    .isEqualTo(word.strip().repeat(3000));
            assertThat(parts).allMatch(part -> part.startsWith(word) && part.getBytes(UTF_8).length < 1510);
        }
    }

    @Test
    void noCharacterIsLostAndNoMentionIsCutWhereverItLies() throws BadRecordException {
        List<String> pieces = List.of(
                "Word", "a", " ", " ", ". ", "! ", "\n", "\r\n", "。", "東京", "🎉", "e\u0301", "\u00A0", "x".repeat(700));
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            String text = random.ints(2 + random.nextInt(40), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            int[] points = text.codePoints().toArray();
            List<Map<String, Object>> mentions = new ArrayList<>();
            List<String> expected = new ArrayList<>();
            for (int m = random.nextInt(5); m > 0; m--) { // unsorted, nested and overlapping
                int start = random.nextInt(points.length);
                int end = start + 1 + random.nextInt(Math.min(30, points.length - start));
                String covered = new String(points, start, end - start).replace('\u00A0', ' ');
                if (!covered.isBlank()) {
                    mentions.add(Map.of("start", start, "end", end));
                    expected.add(
                            (start + covered.length() - covered.stripLeading().length()) + " " + covered.strip());
                }
            }
            List<Sentence> sentences = Read.of(
                            Json.text(Map.of("id", "d", "document", "d", "text", text, "mentions", mentions)),
                            "split=true",
                            "offsets=codepoints")
                    .sentences();

            List<String> found = new ArrayList<>();
            for (Sentence sentence : sentences) {
                int offset = Objects.requireNonNullElse(sentence.offset(), 0);
                assertThat(new String(points, offset, Texts.length(sentence.text())))
                        .isEqualTo(sentence.text());
                sentence.mentions()
                        .forEach(m -> found.add((offset + m.start()) + " "
                                + m.surface(sentence.text()).replace('\u00A0', ' ')));
            }
            assertThat(found).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(sentences.stream()
                            .map(Sentence::text)
                            .collect(Collectors.joining())
                            .replaceAll("[\\h\\v]", ""))
                    .isEqualTo(text.replaceAll("[\\h\\v]", ""));
            assertThat(sentences).map(Sentence::id).doesNotHaveDuplicates();
        }
    }
}
