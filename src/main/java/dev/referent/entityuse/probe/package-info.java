/** The NER probe: how well a linear layer finds mentions in each layer's vectors. */
package dev.referent.entityuse.probe;
