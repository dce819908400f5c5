/** Typed results: their schemas, the check of a model's answer, and Java records as both. */
@NullMarked
package dev.successor.core.result;

import org.jspecify.annotations.NullMarked;
