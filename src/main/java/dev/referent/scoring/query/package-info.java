/**
 * The answers behind the dashboard's tables, pages and map, from a store that is still being written.
 *
 * <p>Each answer describes the mentions that one layer was last scored on, as they were labelled then. Layers are
 * scored in turn, so a mention's number means nothing at another layer: only its row and its entity's id carry over.
 */
package dev.referent.scoring.query;
