/**
 * A browser as tools for any model that calls tools: their names, schemas and descriptions, and the
 * wording of their results. Start at {@link dev.successor.tools.BrowserTools}.
 */
@NullMarked
package dev.successor.tools;

import org.jspecify.annotations.NullMarked;
