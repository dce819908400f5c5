/** A supplier for Claude's computer tools, at Anthropic and on other clouds. */
@NullMarked
package dev.successor.provider.anthropic;

import org.jspecify.annotations.NullMarked;
