/** Measures the library through its public API. {@code scripts/bench} runs it. */
package dev.successor.bench;
