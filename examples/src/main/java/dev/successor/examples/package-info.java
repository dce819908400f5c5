/** Small programs that embed Successor. The manual quotes them, and the tests run them. */
@NullMarked
package dev.successor.examples;

import org.jspecify.annotations.NullMarked;
