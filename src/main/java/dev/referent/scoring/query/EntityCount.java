package dev.referent.scoring.query;

/** So many mentions of, or assigned to, an entity. */
public record EntityCount(String entity, String name, int mentions) {}
