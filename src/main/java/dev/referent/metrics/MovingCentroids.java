package dev.referent.metrics;

import dev.referent.base.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Centroids that follow each mention as it is learned or forgotten, for one point at a time. Not thread-safe. */
public final class MovingCentroids {
    /** The two entities that the tie rule puts first, with their Euclidean distances. */
    public record Nearest(String entity, double distance, String runnerUp, double runnerUpDistance) {}

    private final Map<String, Sum> sums;
    private final Map<String, Integer> places = new HashMap<>();
    private final List<String> entities = new ArrayList<>(); // by place
    private final double[][] coordinates; // [dimension][place], so that the distance loop runs in SIMD

    private MovingCentroids(Map<String, Sum> sums, int dimensions) {
        this.sums = sums;
        coordinates = new double[dimensions][sums.size()];
        sums.keySet().forEach(this::place);
    }

    /** The moments must have the projection's origin. */
    public static MovingCentroids of(Projection projection, Moments moments) {
        return new MovingCentroids(projection.apply(moments), projection.dimensions());
    }

    public int size() {
        return entities.size();
    }

    /** Learns a projected point (sign 1) or forgets it (sign -1). An entity leaves with its last. */
    public void update(String entity, double[] point, int sign) {
        Sum.update(sums, entity, point, sign);
        if (sums.containsKey(entity)) {
            place(entity);
            return;
        }
        int free = Objects.requireNonNull(places.remove(entity));
        String last = entities.remove(size() - 1);
        if (!last.equals(entity)) {
            entities.set(free, last);
            places.put(last, free);
            place(last);
        }
    }

    /** There must be two centroids at least. */
    public Nearest nearest(double[] point) {
        double[] squares = new double[size()];
        for (int c = 0; c < point.length; c++) {
            addSquares(squares, coordinates[c], point[c]);
        }
        int first = winner(squares);
        double distance = Math.sqrt(squares[first]);
        squares[first] = Double.POSITIVE_INFINITY;
        int second = winner(squares);
        return new Nearest(entities.get(first), distance, entities.get(second), Math.sqrt(squares[second]));
    }

    private void place(String entity) {
        int place = places.computeIfAbsent(entity, unused -> size());
        if (place == size()) {
            entities.add(entity);
        }
        Sum sum = sum(place);
        for (int c = 0; c < coordinates.length; c++) {
            if (place == coordinates[c].length) {
                coordinates[c] = Arrays.copyOf(coordinates[c], 2 * place + 1);
            }
            coordinates[c][place] = sum.mean(c);
        }
    }

    private static void addSquares(double[] squares, double[] coordinate, double x) {
        for (int e = 0; e < squares.length; e++) {
            double difference = x - coordinate[e];
            squares[e] += difference * difference;
        }
    }

    private int winner(double[] squares) {
        double limit = Centroids.least(squares, squares.length) + Centroids.TIE;
        int winner = -1;
        for (int e = 0; e < squares.length; e++) {
            if (squares[e] <= limit && (winner < 0 || winsTie(e, winner))) {
                winner = e;
            }
        }
        return winner;
    }

    private boolean winsTie(int place, int other) {
        int more = sum(place).count() - sum(other).count();
        return more != 0 ? more > 0 : Texts.BY_CODE_POINT.compare(entities.get(place), entities.get(other)) < 0;
    }

    private Sum sum(int place) {
        return Objects.requireNonNull(sums.get(entities.get(place)));
    }
}
