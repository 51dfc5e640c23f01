package dev.referent.metrics;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Which mentions are scored. An entity joins with all its mentions at the limit, and leaves with all under it. */
public final class Roster {
    private final int minMentions;
    private final Map<String, Set<LabelledMention>> byEntity = new HashMap<>();
    private int mentions;
    private int scoredMentions;
    private int scoredEntities;

    public Roster(int minMentions) {
        this.minMentions = minMentions;
    }

    /** Returns the mentions that become scored. */
    public List<LabelledMention> add(LabelledMention mention) {
        Set<LabelledMention> own = byEntity.computeIfAbsent(mention.entity(), unused -> new LinkedHashSet<>());
        own.add(mention);
        return count(own, mention, 1);
    }

    /** Returns the mentions that stop being scored. */
    public List<LabelledMention> remove(LabelledMention mention) {
        Set<LabelledMention> own = Objects.requireNonNull(byEntity.get(mention.entity()));
        List<LabelledMention> leaving = count(own, mention, -1);
        own.remove(mention);
        if (own.isEmpty()) {
            byEntity.remove(mention.entity());
        }
        return leaving;
    }

    public boolean scores(String entity) {
        return byEntity.getOrDefault(entity, Set.of()).size() >= minMentions;
    }

    public int scoredMentions() {
        return scoredMentions;
    }

    public int scoredEntities() {
        return scoredEntities;
    }

    public int waitingMentions() {
        return mentions - scoredMentions;
    }

    public int waitingEntities() {
        return byEntity.size() - scoredEntities;
    }

    /** The scored mentions in the order of their rows, which is the quickest to read. */
    public Labels labels() {
        List<LabelledMention> scored = new ArrayList<>();
        byEntity.values().stream().filter(own -> own.size() >= minMentions).forEach(scored::addAll);
        scored.sort(Comparator.comparingLong(LabelledMention::row));
        return new Labels(scored);
    }

    /** {@code own} holds the mention that is coming or going. */
    private List<LabelledMention> count(Set<LabelledMention> own, LabelledMention mention, int sign) {
        mentions += sign;
        if (own.size() < minMentions) {
            return List.of();
        }
        boolean atLimit = own.size() == minMentions;
        List<LabelledMention> moved = atLimit ? List.copyOf(own) : List.of(mention);
        scoredEntities += atLimit ? sign : 0;
        scoredMentions += sign * moved.size();
        return moved;
    }
}
