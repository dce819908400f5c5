/** Reads the JavaScript that a model sent to its REPL, without running it. */
@NullMarked
package dev.successor.macos.script;

import org.jspecify.annotations.NullMarked;
