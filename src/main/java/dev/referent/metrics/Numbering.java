package dev.referent.metrics;

import java.util.Arrays;

/** Numbers the entities that occur from 0 on, so that a few mentions among many entities need only small arrays. */
final class Numbering {
    private final int[] above; // by entity: one more than its new number, or 0
    private int[] entities = new int[8];
    private int size;

    /** For the entities that occur in these arrays. */
    Numbering(int[]... occurrences) {
        int highest = -1;
        for (int[] values : occurrences) {
            for (int entity : values) {
                highest = Math.max(highest, entity);
            }
        }
        above = new int[highest + 1];
        for (int[] values : occurrences) {
            for (int entity : values) {
                if (above[entity] == 0) {
                    add(entity);
                }
            }
        }
    }

    int size() {
        return size;
    }

    /** One more than the highest entity. */
    int bound() {
        return above.length;
    }

    /** The entity's new number, or -1 if it does not occur. */
    int of(int entity) {
        return entity < above.length ? above[entity] - 1 : -1;
    }

    int entity(int number) {
        return entities[number];
    }

    private void add(int entity) {
        if (size == entities.length) {
            entities = Arrays.copyOf(entities, 2 * size);
        }
        entities[size++] = entity;
        above[entity] = size;
    }
}
