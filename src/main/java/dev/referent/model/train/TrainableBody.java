package dev.referent.model.train;

import dev.referent.model.BertNames;
import dev.referent.model.BertSettings;
import dev.referent.model.Blueprint;
import dev.referent.tensor.Kernels;
import dev.referent.tensor.Parameters;
import dev.referent.tensor.Parameters.Shape;
import dev.referent.tensor.Tape;
import dev.referent.tensor.Taped;
import dev.referent.tensor.TapedAttention;
import dev.referent.tensor.Tensors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** The embeddings and blocks of a model, with dropout where transformers has it. Names are those of a saved model. */
final class TrainableBody {
    private final Blueprint model;
    private final BertSettings settings;
    private final BertNames names;
    private final String embeddings;
    private final double hiddenRate;
    private final double weightsRate;
    private final double attendedRate;

    TrainableBody(Blueprint model) {
        this.model = model;
        settings = model.settings();
        names = model.names();
        embeddings = model.prefix() + "embeddings.";
        boolean distilled = model.family() == Blueprint.Family.DISTILBERT;
        hiddenRate = model.rate(distilled ? "dropout" : "hidden_dropout_prob", 0.1);
        weightsRate = model.rate(distilled ? "attention_dropout" : "attention_probs_dropout_prob", 0.1);
        attendedRate = distilled ? 0 : hiddenRate;
    }

    static String tokenTable(Blueprint model) {
        return model.prefix() + "embeddings.word_embeddings.weight";
    }

    List<Shape> shapes() {
        int width = settings.width();
        List<Shape> shapes = new ArrayList<>();
        shapes.add(Shape.of(tokenTable(model), model.vocabulary(), width));
        shapes.add(Shape.of(embeddings + "position_embeddings.weight", model.positionRows(), width));
        if (settings.tokenTypes() > 0) {
            shapes.add(Shape.of(embeddings + "token_type_embeddings.weight", settings.tokenTypes(), width));
        }
        shapes.addAll(Layers.norm(embeddings + "LayerNorm", width));
        for (int index = 0; index < settings.blocks(); index++) {
            String block = blockName(index);
            for (String square : List.of(names.query(), names.key(), names.value(), names.output())) {
                shapes.addAll(Layers.linear(block + square, width, width));
            }
            shapes.addAll(Layers.norm(block + names.attentionNorm(), width));
            shapes.addAll(Layers.linear(block + names.up(), width, settings.inner()));
            shapes.addAll(Layers.linear(block + names.down(), settings.inner(), width));
            shapes.addAll(Layers.norm(block + names.mlpNorm(), width));
        }
        return shapes;
    }

    /**
     * The last states of the rows that are asked about. Nothing reads those of the others, so the last block computes
     * only their keys and values.
     *
     * @param owner must outlive the backward pass
     */
    Taped forward(Tape tape, Kernels kernels, Parameters parameters, Packed batch, Tensors owner) {
        double scale = Math.sqrt((double) settings.heads() / settings.width());
        int[] lengths = batch.lengths();
        TapedAttention ofAll = new TapedAttention(kernels, lengths, lengths, settings.heads(), scale, owner);
        TapedAttention ofAsked = new TapedAttention(kernels, batch.asked(), lengths, settings.heads(), scale, owner);
        Taped states = embed(tape, parameters, batch);
        int last = settings.blocks() - 1;
        for (int index = 0; index < last; index++) {
            states = block(tape, parameters, index, ofAll, states, states);
        }
        return block(tape, parameters, last, ofAsked, tape.rows(states, batch.askedRows()), states);
    }

    /** The multiplications and additions of a forward pass over one text. */
    double operations(double tokens, double asked) {
        double width = settings.width();
        double keysAndValues = 4 * width * width;
        double rest = 4 * width * (width + settings.inner() + tokens);
        return settings.blocks() * tokens * keysAndValues + ((settings.blocks() - 1) * tokens + asked) * rest;
    }

    private Taped embed(Tape tape, Parameters parameters, Packed batch) {
        long[] ids = batch.ids();
        Taped sum = tape.add(
                tape.lookup(parameters.get(tokenTable(model)), ids, model.paddingToken()),
                tape.lookup(
                        parameters.get(embeddings + "position_embeddings.weight"),
                        model.places(ids, batch.positions()),
                        model.paddingPosition().orElse(Tape.NO_PADDING)),
                0);
        if (settings.tokenTypes() > 0) {
            Parameters.Parameter types = parameters.get(embeddings + "token_type_embeddings.weight");
            sum = tape.add(sum, tape.lookup(types, new long[ids.length], Tape.NO_PADDING), 0);
        }
        return tape.dropout(
                tape.norm(sum, Layers.named(parameters, embeddings + "LayerNorm"), settings.epsilon()), hiddenRate);
    }

    /** The next states of the {@code asking} rows, which attend to {@code all}. */
    private Taped block(
            Tape tape, Parameters parameters, int index, TapedAttention attention, Taped asking, Taped all) {
        BiFunction<String, Taped, Taped> linear =
                (name, x) -> tape.linear(x, Layers.named(parameters, blockName(index) + name));
        BiFunction<String, Taped, Taped> norm =
                (name, x) -> tape.norm(x, Layers.named(parameters, blockName(index) + name), settings.epsilon());
        Taped mixed = tape.attend(
                attention,
                linear.apply(names.query(), asking),
                linear.apply(names.key(), all),
                linear.apply(names.value(), all),
                weightsRate);
        Taped attended =
                norm.apply(names.attentionNorm(), tape.add(asking, linear.apply(names.output(), mixed), attendedRate));
        Taped inner = tape.activate(linear.apply(names.up(), attended), settings.activation());
        return norm.apply(names.mlpNorm(), tape.add(attended, linear.apply(names.down(), inner), hiddenRate));
    }

    private String blockName(int index) {
        return model.prefix() + names.block() + index + ".";
    }
}
