package dev.referent.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.referent.base.Json;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PageTest {
    private static final String OPEN = "<script id=\"report-data\" type=\"application/json\">";
    private static final String TEMPLATE = OPEN + "null</script>";

    @Test
    void noTextCanLeaveTheScript() throws IOException {
        String text = "</script><!-- $1 \\< " + TEMPLATE;

        String html = new Page(TEMPLATE).render(Map.of("entity", text));

        assertThat(html).startsWith(OPEN).endsWith("</script>");
        String json = html.substring(OPEN.length(), html.length() - "</script>".length());
        assertThat(json).doesNotContain("<");
        assertThat(Json.MAPPER.readTree(json).get("entity").asText()).isEqualTo(text);
    }

    @Test
    void aTemplateMustHaveOnePlaceForTheReport() {
        assertThatThrownBy(() -> new Page("<p>")).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> new Page(TEMPLATE + TEMPLATE)).isInstanceOf(IllegalArgumentException.class);
    }
}
