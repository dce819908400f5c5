/** The operator's command. It parses, calls the library and prints; none of it is Java API. */
@NullMarked
package dev.successor.cli;

import org.jspecify.annotations.NullMarked;
