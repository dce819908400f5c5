/** The removal of old runs' evidence. */
@NullMarked
package dev.successor.core.prune;

import org.jspecify.annotations.NullMarked;
