/** A run's output folder, and the signed receipt that covers it. */
@NullMarked
package dev.successor.core.receipt;

import org.jspecify.annotations.NullMarked;
