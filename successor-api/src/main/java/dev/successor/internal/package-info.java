/** Shared among Successor's own modules. Not API: it may change in any release. */
@NullMarked
package dev.successor.internal;

import org.jspecify.annotations.NullMarked;
