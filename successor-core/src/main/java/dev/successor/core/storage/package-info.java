/** Files that only their owner can read, and that survive a power cut once written. */
@NullMarked
package dev.successor.core.storage;

import org.jspecify.annotations.NullMarked;
