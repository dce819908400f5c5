/** Puts runs into a host's traces and metrics. */
@NullMarked
package dev.successor.opentelemetry;

import org.jspecify.annotations.NullMarked;
