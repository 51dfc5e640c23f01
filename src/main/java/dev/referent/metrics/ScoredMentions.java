package dev.referent.metrics;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which mentions are scored. An entity joins with all its mentions at the limit, and leaves with all under it. */
public final class ScoredMentions {
    private final int minMentions;
    private final Map<String, List<LabelledMention>> byEntity = new HashMap<>();
    private final List<@Nullable LabelledMention> scoredByRow = new ArrayList<>();
    private int mentions;
    private int scoredMentions;
    private int scoredEntities;

    public ScoredMentions(int minMentions) {
        this.minMentions = minMentions;
    }

    /** Returns the mentions that become scored. No two mentions may have the same row. */
    public List<LabelledMention> add(LabelledMention mention) {
        while (scoredByRow.size() <= mention.row()) {
            scoredByRow.add(null);
        }
        List<LabelledMention> own = byEntity.computeIfAbsent(mention.entity(), unused -> new ArrayList<>());
        own.add(mention);
        return count(own, mention, 1);
    }

    /** Returns the mentions that stop being scored. */
    public List<LabelledMention> remove(LabelledMention mention) {
        List<LabelledMention> own = Objects.requireNonNull(byEntity.get(mention.entity()));
        List<LabelledMention> leaving = count(own, mention, -1);
        own.remove(mention);
        if (own.isEmpty()) {
            byEntity.remove(mention.entity());
        }
        return leaving;
    }

    public boolean scores(String entity) {
        return byEntity.getOrDefault(entity, List.of()).size() >= minMentions;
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
    public List<LabelledMention> scored() {
        return scoredByRow.stream().filter(Objects::nonNull).toList();
    }

    /** What to call an entity, scored or waiting; null without a mention of it. */
    public @Nullable String name(String entity) {
        List<LabelledMention> own = byEntity.get(entity);
        return own == null ? null : LabelledMention.profile(own.stream()).name();
    }

    /** {@code own} holds the mention that is coming or going. */
    private List<LabelledMention> count(List<LabelledMention> own, LabelledMention mention, int sign) {
        mentions += sign;
        if (own.size() < minMentions) {
            return List.of();
        }
        boolean atLimit = own.size() == minMentions;
        List<LabelledMention> moved = atLimit ? List.copyOf(own) : List.of(mention);
        scoredEntities += atLimit ? sign : 0;
        scoredMentions += sign * moved.size();
        moved.forEach(each -> scoredByRow.set((int) each.row(), sign > 0 ? each : null));
        return moved;
    }
}
