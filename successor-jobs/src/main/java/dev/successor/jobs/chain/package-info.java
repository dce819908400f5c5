/** The check of an assignment over read-only JSON-RPC. */
@NullMarked
package dev.successor.jobs.chain;

import org.jspecify.annotations.NullMarked;
