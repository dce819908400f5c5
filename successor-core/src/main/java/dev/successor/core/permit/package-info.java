/** What a run is allowed to be, its digest, and the guard that lets it happen once. */
@NullMarked
package dev.successor.core.permit;

import org.jspecify.annotations.NullMarked;
