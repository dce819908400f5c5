/** Hands work on a Mac to a harness such as Codex, and accounts for what it did. */
@NullMarked
package dev.successor.macos;

import org.jspecify.annotations.NullMarked;
