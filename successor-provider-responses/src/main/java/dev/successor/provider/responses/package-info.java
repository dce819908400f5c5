/** A supplier for the computer tool of the Responses API, at OpenAI or on Azure. */
@NullMarked
package dev.successor.provider.responses;

import org.jspecify.annotations.NullMarked;
