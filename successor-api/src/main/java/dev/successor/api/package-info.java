/**
 * The values that pass between a host and a run. All are immutable and thread-safe. A value that
 * breaks a rule is refused where it is made, with {@link ErrorCode#INVALID_INPUT}.
 */
@NullMarked
package dev.successor.api;

import org.jspecify.annotations.NullMarked;
