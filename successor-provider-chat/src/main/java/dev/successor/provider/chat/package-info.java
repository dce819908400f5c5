/** A driver for any model with tool calls, behind an OpenAI-compatible Chat Completions server. */
@NullMarked
package dev.successor.provider.chat;

import org.jspecify.annotations.NullMarked;
