/** What the NER probe and the substitutions share: groups of models, samples of texts, and work that is kept. */
package dev.referent.entityuse;
