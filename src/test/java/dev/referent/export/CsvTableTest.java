package dev.referent.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class CsvTableTest {
    @Test
    void textThatASpreadsheetWouldRunIsGuardedAndNumbersAreNot() throws IOException {
        for (String text : List.of("=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", "'=1")) {
            assertThat(line(text, -0.5)).isEqualTo("\"m\",\"'" + text + "\",-0.5,\r\n");
        }
    }

    @Test
    void otherTextIsOnlyQuoted() throws IOException {
        assertThat(line("'s-Hertogenbosch, \"Den Bosch\""))
                .isEqualTo("\"m\",\"'s-Hertogenbosch, \"\"Den Bosch\"\"\",,\r\n");
    }

    private static String line(Object... cells) throws IOException {
        String header = "\uFEFFmodel,text,number,note\r\n";
        StringWriter out = new StringWriter();
        new CsvTable(out, List.of("text", "number")).row("m", null, cells);
        assertThat(out.toString()).startsWith(header);
        return out.toString().substring(header.length());
    }
}
