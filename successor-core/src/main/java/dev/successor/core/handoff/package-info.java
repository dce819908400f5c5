/** The file in which another system hands over a task, and the file that goes back to it. */
@NullMarked
package dev.successor.core.handoff;

import org.jspecify.annotations.NullMarked;
