/** The page that shows a run to its reviewer. */
@NullMarked
package dev.successor.core.report;

import org.jspecify.annotations.NullMarked;
