/** Finds the harnesses on a machine, describes them, and hires one. */
@NullMarked
package dev.successor.macos.delegation;

import org.jspecify.annotations.NullMarked;
