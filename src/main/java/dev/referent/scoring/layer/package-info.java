/** What a scorer keeps for each layer: the running sums, the live score, and the latest exact scores. */
package dev.referent.scoring.layer;
