/** Checks of a run's folder and of a journal, which need nothing but trusted keys. */
@NullMarked
package dev.successor.core.verify;

import org.jspecify.annotations.NullMarked;
