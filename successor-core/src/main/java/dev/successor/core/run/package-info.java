/** A live run: its admission, its drivers, and the one gate that every effect passes. */
@NullMarked
package dev.successor.core.run;

import org.jspecify.annotations.NullMarked;
