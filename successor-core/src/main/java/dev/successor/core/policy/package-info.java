/** Which actions a run accepts. */
@NullMarked
package dev.successor.core.policy;

import org.jspecify.annotations.NullMarked;
