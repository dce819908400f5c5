/** The studio's server. */
@NullMarked
package dev.successor.jobs.studio;

import org.jspecify.annotations.NullMarked;
