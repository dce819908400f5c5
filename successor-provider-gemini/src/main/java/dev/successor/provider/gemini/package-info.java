/** A supplier for Gemini's computer-use tool, at Google AI or on Vertex. */
@NullMarked
package dev.successor.provider.gemini;

import org.jspecify.annotations.NullMarked;
