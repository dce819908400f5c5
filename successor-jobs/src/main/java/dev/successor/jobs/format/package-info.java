/** Hashes, checks of input, and the causes of refusals. */
@NullMarked
package dev.successor.jobs.format;

import org.jspecify.annotations.NullMarked;
