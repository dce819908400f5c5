/** The commissioned work, the page that it is done on, and its arithmetic. */
@NullMarked
package dev.successor.jobs.spec;

import org.jspecify.annotations.NullMarked;
