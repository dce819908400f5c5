/** The two protocols in which a decider is asked. */
@NullMarked
package dev.successor.core.decider;

import org.jspecify.annotations.NullMarked;
