/** Canonical JSON: the bytes that are hashed and signed, and the files that users write. */
@NullMarked
package dev.successor.core.json;

import org.jspecify.annotations.NullMarked;
