/** The Jobs laboratory: a real local chain, a fixture registry, and a script in a model's place. */
@NullMarked
package dev.successor.examples.jobs;

import org.jspecify.annotations.NullMarked;
