/** Work by named controls: what a step means, what a decider is asked, and the subtask loop. */
@NullMarked
package dev.successor.core.controls;

import org.jspecify.annotations.NullMarked;
