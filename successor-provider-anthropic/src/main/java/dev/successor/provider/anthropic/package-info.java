/** A supplier for the computer toolset of Anthropic's Messages API. */
@NullMarked
package dev.successor.provider.anthropic;

import org.jspecify.annotations.NullMarked;
