package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FoldsTest {
    private static LabelledMention mention(String entity, String text, String document) {
        Sentence sentence = new Sentence(text, null, text, List.of(new Mention(0, 1, entity)), null, document, null);
        return LabelledMention.of(sentence, 0).get(0);
    }

    private static List<LabelledMention> inDocuments(int named, int without) {
        return IntStream.range(0, 3 * named + without)
                .mapToObj(i -> mention("e", "text " + i, i < 3 * named ? "d" + i / 3 : null))
                .toList();
    }

    @Test
    void theDefaultHoldsOutDocumentsFromTwentyOnAndARecordWithoutOneIsItsOwn() {
        assertThat(Folds.AUTO.resolve(inDocuments(19, 0))).isEqualTo(Folds.SENTENCE);
        assertThat(Folds.AUTO.resolve(inDocuments(20, 0))).isEqualTo(Folds.DOCUMENT);
        assertThat(Folds.AUTO.resolve(inDocuments(19, 1))).isEqualTo(Folds.DOCUMENT);
        assertThat(Folds.AUTO.resolve(inDocuments(0, 50))).isEqualTo(Folds.SENTENCE);
        assertThat(Folds.SENTENCE.resolve(inDocuments(50, 0))).isEqualTo(Folds.SENTENCE);
    }

    @Test
    void aFoldIsTheChecksumOfTheDocumentOrTheText() {
        // The CRC-32 of "123456789" is 0xCBF43926, and that of "b" is 0x71BEEFF9.
        LabelledMention.Source source = mention("e", "123456789", "b").source();
        assertThat(Folds.SENTENCE.of(source)).isEqualTo(0xCBF43926L % 5);
        assertThat(Folds.DOCUMENT.of(source)).isEqualTo(0x71BEEFF9L % 5);
        assertThat(Folds.DOCUMENT.of(mention("e", "123456789", null).source())).isEqualTo(0xCBF43926L % 5);
    }

    @Test
    void nothingIsHeldOutWhereNoEntityCrossesAFold() {
        List<LabelledMention> mentions = IntStream.range(0, 100)
                .mapToObj(i -> mention("e" + i / 5, "text " + i, "d" + i / 5))
                .toList();
        assertThat(new Labels(mentions, Folds.AUTO).canHoldOut()).isFalse();
        assertThat(new Labels(mentions, Folds.SENTENCE).canHoldOut()).isTrue();
    }
}
