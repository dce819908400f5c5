/** Calls into the parts that a host may have written: their threads, context and failures. */
@NullMarked
package dev.successor.core.host;

import org.jspecify.annotations.NullMarked;
