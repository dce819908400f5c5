/** From an on-chain assignment to a reviewed, signed supplier comparison. Start at Jobs. */
@NullMarked
package dev.successor.jobs;

import org.jspecify.annotations.NullMarked;
