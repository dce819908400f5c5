/** The machine: its files, its short commands, and the processes that we start on it. */
@NullMarked
package dev.successor.macos.host;

import org.jspecify.annotations.NullMarked;
