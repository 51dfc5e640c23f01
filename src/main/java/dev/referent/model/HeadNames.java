package dev.referent.model;

/**
 * What a BERT family calls the layers of its heads.
 *
 * @param pooler a classifier's first layer, and {@code classifier} its second
 * @param transform a masked LM's first layer, which {@code norm}, and {@code decoder} with {@code bias} follow
 */
public record HeadNames(String pooler, String classifier, String transform, String norm, String decoder, String bias) {
    static HeadNames of(ModelConfig config) {
        return switch (config.text("model_type", "")) {
            case "bert" ->
                new HeadNames(
                        "bert.pooler.dense",
                        "classifier",
                        "cls.predictions.transform.dense",
                        "cls.predictions.transform.LayerNorm",
                        "cls.predictions.decoder",
                        "cls.predictions.bias");
            case "distilbert" ->
                new HeadNames(
                        "pre_classifier",
                        "classifier",
                        "vocab_transform",
                        "vocab_layer_norm",
                        "vocab_projector",
                        "vocab_projector.bias");
            default ->
                new HeadNames(
                        "classifier.dense",
                        "classifier.out_proj",
                        "lm_head.dense",
                        "lm_head.layer_norm",
                        "lm_head.decoder",
                        "lm_head.bias");
        };
    }
}
