/** Reads one app's accessibility tree, and changes nothing. */
@NullMarked
package dev.successor.macos.reader;

import org.jspecify.annotations.NullMarked;
