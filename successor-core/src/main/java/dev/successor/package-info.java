/**
 * Lets a model operate a computer inside limits fixed in advance, and signs what happened. Start
 * with {@link dev.successor.Successor}; check evidence with {@link dev.successor.Verifier}.
 */
@NullMarked
package dev.successor;

import org.jspecify.annotations.NullMarked;
