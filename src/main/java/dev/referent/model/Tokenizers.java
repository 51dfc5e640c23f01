package dev.referent.model;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.referent.base.Json;
import dev.referent.model.hub.ModelFiles;
import dev.referent.tensor.Torch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Opens a model's tokenizer, without the padding and the truncation that its file may set. */
final class Tokenizers {
    private static final String FILE = "tokenizer.json";
    private static final String VOCABULARY = "vocab.txt";

    private Tokenizers() {}

    /** From {@code tokenizer.json}, or else {@code onnx/tokenizer.json}, or else BERT's {@code vocab.txt}. */
    static HuggingFaceTokenizer open(ModelFiles files) {
        Optional<Path> whole = files.find(FILE).or(() -> files.find("onnx/" + FILE));
        Path file = whole.or(() -> files.find(VOCABULARY)).orElseGet(() -> files.require(FILE));
        byte[] json;
        try {
            json = whole.isPresent() ? Files.readAllBytes(file) : Json.bytes(wordPiece(file, files));
        } catch (IOException e) {
            throw DamagedFiles.unreadable(file, e);
        }
        Torch.start();
        try {
            return HuggingFaceTokenizer.newInstance(
                    new ByteArrayInputStream(json), Map.of("truncation", "false", "padding", "false"));
        } catch (IOException | RuntimeException e) {
            throw DamagedFiles.damaged(file, "it holds no tokenizer (" + e.getMessage() + ")");
        }
    }

    /** The {@code tokenizer.json} that transformers makes of such a file. */
    private static JsonNode wordPiece(Path file, ModelFiles files) throws IOException {
        JsonNode settings = files.find("tokenizer_config.json")
                .map(DamagedFiles::readObject)
                .orElseGet(Json.MAPPER::createObjectNode);
        ObjectNode tokenizer = Json.MAPPER.createObjectNode();
        ObjectNode vocabulary = tokenizer
                .putObject("model")
                .put("type", "WordPiece")
                .put("unk_token", "[UNK]")
                .put("continuing_subword_prefix", "##")
                .put("max_input_chars_per_word", 100)
                .putObject("vocab");
        List<String> tokens = Files.readAllLines(file);
        for (int id = 0; id < tokens.size(); id++) {
            vocabulary.put(tokens.get(id), id);
        }
        for (String special : List.of("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]")) {
            if (!vocabulary.has(special)) {
                throw DamagedFiles.damaged(file, "it lacks " + special);
            }
            ObjectNode added = tokenizer.withArrayProperty("added_tokens").addObject();
            added.put("id", vocabulary.get(special).asInt())
                    .put("content", special)
                    .put("special", true);
            List.of("single_word", "lstrip", "rstrip", "normalized").forEach(flag -> added.put(flag, false));
        }
        tokenizer
                .putObject("normalizer")
                .put("type", "BertNormalizer")
                .put("clean_text", true)
                .put(
                        "handle_chinese_chars",
                        settings.path("tokenize_chinese_chars").asBoolean(true))
                .put("lowercase", settings.path("do_lower_case").asBoolean(true))
                .set("strip_accents", settings.get("strip_accents"));
        tokenizer.putObject("pre_tokenizer").put("type", "BertPreTokenizer");
        ObjectNode ends = tokenizer.putObject("post_processor").put("type", "BertProcessing");
        ends.putArray("cls").add("[CLS]").add(vocabulary.get("[CLS]"));
        ends.putArray("sep").add("[SEP]").add(vocabulary.get("[SEP]"));
        return tokenizer;
    }
}
