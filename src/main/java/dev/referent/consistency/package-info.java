/**
 * Studies of what a causal model says: whether an entity's forms lead to the same word, and whether a mention's state
 * tells the model which entity is meant. Uses the packages from {@code base} to {@code scoring}.
 */
package dev.referent.consistency;
