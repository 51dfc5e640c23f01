package dev.referent.metrics;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.base.Json;
import dev.referent.tensor.Matrix;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** A file of values that make_study_fixtures.py had scikit-learn or scipy work out. */
record ExpectedStatistics(JsonNode fields) {
    static ExpectedStatistics read(String name) throws IOException {
        try (InputStream in = ExpectedStatistics.class.getResourceAsStream("/expected/" + name)) {
            return new ExpectedStatistics(Json.MAPPER.readTree(in));
        }
    }

    Matrix matrix(String field) {
        double[][] rows = Json.MAPPER.convertValue(fields.get(field), double[][].class);
        return new Matrix(
                rows.length,
                rows[0].length,
                Arrays.stream(rows).flatMapToDouble(Arrays::stream).toArray());
    }

    int[] integers(String field) {
        return Json.MAPPER.convertValue(fields.get(field), int[].class);
    }

    double number(String field) {
        return fields.get(field).doubleValue();
    }
}
