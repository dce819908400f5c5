/** Judges a turn by its recorded events. Nothing here starts a process or writes a file. */
@NullMarked
package dev.successor.macos.audit;

import org.jspecify.annotations.NullMarked;
