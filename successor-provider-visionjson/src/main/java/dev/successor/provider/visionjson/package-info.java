/** A supplier for any vision model behind an OpenAI-compatible Chat Completions server. */
@NullMarked
package dev.successor.provider.visionjson;

import org.jspecify.annotations.NullMarked;
