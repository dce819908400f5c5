/** Signed, hash-chained streams of events, over any journal. */
@NullMarked
package dev.successor.core.journal;

import org.jspecify.annotations.NullMarked;
