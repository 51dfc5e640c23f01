package dev.referent.stream.encoder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Sentence;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class SentenceMessageTest {
    private static final String PLAIN = "{\"text\":\"Rome\"}";

    @Test
    void theKindOfARefusalDecidesWhetherATaggerGetsTheRecord() throws BadRecordException {
        assertThat(forTagger(PLAIN, "refused", "any words", "refused-kind", "NO_MENTIONS")
                        .text())
                .isEqualTo("Rome");
        assertThatThrownBy(() -> forTagger(PLAIN, "refused", "any words", "refused-kind", "INVALID"))
                .hasMessage("any words");
    }

    @Test
    void aRefusalThatCameWithoutItsKindIsReadAgain() throws BadRecordException {
        assertThat(forTagger(PLAIN, "refused", "the record has no \"mentions\"").text())
                .isEqualTo("Rome");
        String badDoccano = "{\"text\":\"Rome\",\"label\":[[0,9,\"LOC\"]]}";
        assertThatThrownBy(() -> forTagger(badDoccano, "refused", "it ends past the text"))
                .hasMessage("it ends past the text");
    }

    private static Sentence forTagger(String value, String... headers) throws BadRecordException {
        var record = new ConsumerRecord<>("sentences", 0, 0, "key", value.getBytes(UTF_8));
        for (int i = 0; i < headers.length; i += 2) {
            record.headers().add(headers[i], headers[i + 1].getBytes(UTF_8));
        }
        SentenceMessage message = new SentenceMessage(record, false);
        return message.parseUntagged(catchThrowableOfType(BadRecordException.class, message::parse));
    }
}
