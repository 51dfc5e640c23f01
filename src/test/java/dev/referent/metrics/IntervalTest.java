package dev.referent.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.referent.base.Json;
import dev.referent.metrics.Interval.Scale;
import org.junit.jupiter.api.Test;

class IntervalTest {
    /** The standard error of 1, 2, 3 is the root of 1/3, and the table's t for two degrees of freedom is 4.3027. */
    @Test
    void theIntervalOfAMeanIsStudents() {
        Interval interval = Interval.ofMean(Scale.ANY, 1, 2, 3);
        assertThat(interval.high()).isCloseTo(2 + 4.3027 / Math.sqrt(3), within(1e-4));
        assertThat(interval.low()).isCloseTo(2 - 4.3027 / Math.sqrt(3), within(1e-4));
    }

    @Test
    void theIntervalOfAShareStaysWithinZeroAndOne() {
        assertThat(Interval.ofMean(Scale.SHARE, 0.25, 0.75)).isEqualTo(new Interval(0.5, 0, 1));
    }

    @Test
    void itsJsonIsThatOfReleasedReportsAndStudies() {
        assertStoredAs(new Interval(0.5, 0.25, 0.75), "{'value':0.5,'low':0.25,'high':0.75}");
        assertStoredAs(Interval.ofMean(Scale.SHARE, 0.5), "{'value':0.5,'low':null,'high':null}");
        assertStoredAs(Interval.overSeeds(Scale.SHARE, 0.5), "{'value':0.5,'low':null,'high':null,'values':[0.5]}");
        assertStoredAs(
                Interval.overSeeds(Scale.SHARE, 0.25, 0.75), "{'value':0.5,'low':0.0,'high':1.0,'values':[0.25,0.75]}");
    }

    private static void assertStoredAs(Interval interval, String singleQuoted) {
        String json = singleQuoted.replace('\'', '"');
        assertThat(Json.text(interval)).isEqualTo(json);
        assertThat(Json.read(json.getBytes(UTF_8), Interval.class)).isEqualTo(interval);
    }
}
