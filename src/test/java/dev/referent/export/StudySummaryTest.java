package dev.referent.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.referent.Expected;
import dev.referent.base.Json;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Commit ed42422 wrote the studies under {@code resources/studies}, and gave them these ids. */
class StudySummaryTest {
    private static ObjectNode study(String kind) {
        return (ObjectNode) Expected.json(Expected.RESOURCES.resolve("studies/" + kind + ".json"));
    }

    @ParameterizedTest
    @CsvSource({"finetune, 179fcd88c3a8ff93", "probe, 25751516e6fc6138", "substitute, 5b9b7241a473a2c7"})
    void aReleasedStudyIsTakenUnderItsOldId(String kind, String id) {
        StudySummary summary = StudySummary.of(study(kind));

        assertThat(summary.id()).isEqualTo(id);
        assertThat(summary.kind()).isEqualTo(kind);
        assertThat(summary.models().get(0).training()).hasToString("from-scratch");
    }

    @Test
    void aLossThatIsNotFiniteAndAFieldOfALaterReleaseAreTaken() {
        ObjectNode study = study("finetune").put("later", true);
        study.withObject("/loss").put("value", Double.NaN).put("high", Double.POSITIVE_INFINITY);
        ObjectNode written = Json.read(Json.bytes(study), ObjectNode.class);

        assertThat(written.at("/loss/value").textValue()).isEqualTo("NaN");
        assertThat(StudySummary.of(written).corpus()).isEqualTo("towns");
    }

    /** A case without a value removes the field. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            probe      | /formatVersion                  | 2        | constant value '1'
            probe      | /kind                           | "report" | "finetune"
            probe      | /provenance/created             |          | not found
            probe      | /models                         | []       | at least 1
            probe      | /models/1/layers/0/f1           | null     | object expected
            finetune   | /loss/value                     | "0.5"    | number expected
            finetune   | /seeds/1/steps                  | 1.5      | integer expected
            substitute | /models/0/tests/0/against       | "x"      | "original", "mask"
            substitute | /models/0/conditions/1/uncertainty/low | true | number expected
            """)
    void aFaultIsNamedWithItsPlace(String kind, String place, String value, String cause) throws IOException {
        ObjectNode study = study(kind);
        JsonPointer pointer = JsonPointer.compile(place);
        ObjectNode parent = (ObjectNode) study.at(pointer.head());
        if (value == null) {
            parent.remove(pointer.last().getMatchingProperty());
        } else {
            parent.set(pointer.last().getMatchingProperty(), Json.MAPPER.readTree(value));
        }

        assertThatIllegalArgumentException()
                .isThrownBy(() -> StudySummary.of(study))
                .withMessageStartingWith(place + ": ")
                .withMessageContaining(cause);
    }
}
