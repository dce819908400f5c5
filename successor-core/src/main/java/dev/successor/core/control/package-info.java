/** What reaches a run from outside its process: the pause, and the lock that shows it is alive. */
@NullMarked
package dev.successor.core.control;

import org.jspecify.annotations.NullMarked;
