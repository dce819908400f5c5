/** A run's events, and the record that is their fold. */
@NullMarked
package dev.successor.core.record;

import org.jspecify.annotations.NullMarked;
