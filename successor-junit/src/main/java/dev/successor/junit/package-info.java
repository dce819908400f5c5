/**
 * Tests that drive a browser: {@link dev.successor.junit.SuccessorExtension}, {@link
 * dev.successor.junit.OutcomeAssert} and {@link dev.successor.junit.Replay}.
 */
@NullMarked
package dev.successor.junit;

import org.jspecify.annotations.NullMarked;
