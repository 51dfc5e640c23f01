package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.referent.tensor.Matrix;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class MovingCentroidsTest {
    private record Point(String entity, double x, double y) {
        Matrix matrix() {
            return new Matrix(1, 2, new double[] {x, y});
        }
    }

    private record Rival(String entity, int mentions, double square) {}

    @Test
    void theNearestTwoAreThoseOfThePointsThatRemainTiesIncluded() {
        Random random = new Random(1);

        List<Point> held = new ArrayList<>(List.of(new Point("first", 0, 0), new Point("second", 1, 1)));
        MovingCentroids centroids = new MovingCentroids(2);
        held.forEach(point -> centroids.update(point.entity(), point.matrix(), 0, 1));

        for (int step = 0; step < 2000; step++) {
            Point point = new Point("e" + random.nextInt(12), random.nextInt(3), random.nextInt(3));
            if (random.nextInt(30) < held.size() - 2) {
                Point gone = held.remove(2 + random.nextInt(held.size() - 2));
                centroids.update(gone.entity(), gone.matrix(), 0, -1);
            } else {
                held.add(point);
                centroids.update(point.entity(), point.matrix(), 0, 1);
            }
            List<Rival> rivals = rivals(held, point);
            assertThat(centroids.size()).isEqualTo(rivals.size());
            Rival first = takeWinner(rivals);
            Rival second = takeWinner(rivals);
            MovingCentroids.Nearest nearest =
                    centroids.nearestTwo(point.matrix()).get(0);
            assertThat(List.of(nearest.entity(), nearest.runnerUp())).containsExactly(first.entity(), second.entity());
            assertThat(nearest.distance()).isCloseTo(Math.sqrt(first.square()), within(1e-9));
            assertThat(nearest.runnerUpDistance()).isCloseTo(Math.sqrt(second.square()), within(1e-9));
        }
    }

    private static List<Rival> rivals(List<Point> held, Point point) {
        Map<String, List<Point>> byEntity = held.stream().collect(Collectors.groupingBy(Point::entity));
        List<Rival> rivals = new ArrayList<>();
        byEntity.forEach((entity, own) -> {
            double x = own.stream().mapToDouble(Point::x).average().orElseThrow() - point.x();
            double y = own.stream().mapToDouble(Point::y).average().orElseThrow() - point.y();
            rivals.add(new Rival(entity, own.size(), x * x + y * y));
        });
        return rivals;
    }

    private static Rival takeWinner(List<Rival> rivals) {
        double least = rivals.stream().mapToDouble(Rival::square).min().orElseThrow();
        Rival winner = rivals.stream()
                .filter(rival -> rival.square() <= least + 1e-4)
                .min(Comparator.<Rival>comparingInt(rival -> -rival.mentions()).thenComparing(Rival::entity))
                .orElseThrow();
        rivals.remove(winner);
        return winner;
    }
}
