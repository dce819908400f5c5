/**
 * The interfaces through which a host brings its own model, computer, storage, key or authority.
 * The test kit has a contract test for implementations to pass.
 */
@NullMarked
package dev.successor.spi;

import org.jspecify.annotations.NullMarked;
