package dev.referent.export;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks that JSON is what a record would write. Reading it as that record is not enough, since Jackson converts what
 * it can and lets any object be null. Unknown fields pass.
 */
final class Shape {
    /** As Jackson writes them. A training that diverged has such a loss. */
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    private Shape() {}

    /** @throws IllegalArgumentException that names the first wrong place, as a JSON pointer below {@code path} */
    static void require(JsonNode json, Class<?> type, String path) {
        if (type.isRecord()) {
            expect(json.isObject(), path, "an object");
            for (RecordComponent field : type.getRecordComponents()) {
                require(json.path(field.getName()), field.getAnnotatedType(), path + "/" + field.getName());
            }
        } else if (type.isEnum()) {
            List<String> names =
                    Arrays.stream(type.getEnumConstants()).map(Object::toString).toList();
            expect(names.contains(json.asText()), path, "one of " + String.join(", ", names));
        } else if (type == String.class) {
            expect(json.isTextual(), path, "a string");
        } else if (type == boolean.class) {
            expect(json.isBoolean(), path, "true or false");
        } else if (type == double.class || type == Double.class) {
            expect(json.isNumber() || NOT_FINITE.contains(json.asText()), path, "a number");
        } else if (type == int.class || type == Integer.class || type == long.class) {
            expect(json.isIntegralNumber(), path, "a whole number");
        } else if (type != Object.class) {
            throw new IllegalStateException("no check for " + type);
        }
    }

    private static void require(JsonNode json, AnnotatedType type, String path) {
        if (type.isAnnotationPresent(Nullable.class) && (json.isNull() || json.isMissingNode())) {
            return;
        }
        if (type instanceof AnnotatedParameterizedType list) {
            expect(json.isArray(), path, "a list");
            for (int i = 0; i < json.size(); i++) {
                require(json.path(i), list.getAnnotatedActualTypeArguments()[0], path + "/" + i);
            }
        } else {
            require(json, (Class<?>) type.getType(), path);
        }
    }

    static void expect(boolean holds, String path, String what) {
        if (!holds) {
            throw new IllegalArgumentException(path + " must be " + what + ".");
        }
    }
}
