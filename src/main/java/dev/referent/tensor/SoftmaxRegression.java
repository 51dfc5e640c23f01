package dev.referent.tensor;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A linear layer under a softmax, trained from zero weights with Adam, in fp32 on the CPU. Not thread-safe. */
public final class SoftmaxRegression implements AutoCloseable {
    private final Tensor inputs; // [rows, columns]
    private final Tensor classes; // [rows, 1]
    private final Tensor state; // [3, columns, classes]: the weights, and Adam's two moments
    private final int rows;
    private int steps;

    /** A class for each row of the inputs, of which there is one at least. Classes are numbered from 0. */
    public SoftmaxRegression(Matrix inputs, int[] classes) {
        this.rows = inputs.rows();
        this.inputs = floats(inputs);
        try (Tensor numbers = Tensor.of(
                new Matrix(rows, 1, Arrays.stream(classes).asDoubleStream().toArray()))) {
            this.classes = script().call("indices", numbers);
        }
        this.state =
                script().call("start", this.inputs, Arrays.stream(classes).max().orElseThrow() + 1);
    }

    /** Takes a step for each batch of consecutive rows, and returns the mean cross-entropy that the steps met. */
    public double epoch(int batch, double learningRate) {
        try (Tensor loss = script().call("epoch", state, inputs, classes, batch, learningRate, steps)) {
            steps += (rows + batch - 1) / batch;
            return loss.floats()[0];
        }
    }

    /** The likeliest class of each row, of which there is one at least. */
    public int[] predict(Matrix others) {
        try (Tensor x = floats(others);
                Tensor likeliest = script().call("predict", state, x)) {
            float[] numbers = likeliest.floats();
            return IntStream.range(0, numbers.length).map(r -> (int) numbers[r]).toArray();
        }
    }

    @Override
    public void close() {
        inputs.close();
        classes.close();
        state.close();
    }

    private static Tensor floats(Matrix matrix) {
        try (Tensor doubles = Tensor.of(matrix)) {
            return doubles.placed("cpu", FloatFormat.FP32);
        }
    }

    private static Script script() {
        return Script.named("softmax_regression");
    }
}
