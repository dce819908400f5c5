/**
 * The tools of {@code successor mcp}: each reads its arguments, calls a session and words the
 * result.
 */
@NullMarked
package dev.successor.cli.mcp;

import org.jspecify.annotations.NullMarked;
