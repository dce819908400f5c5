/** Hashes, and checks of input. */
@NullMarked
package dev.successor.jobs.format;

import org.jspecify.annotations.NullMarked;
