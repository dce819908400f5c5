package dev.successor.macos.delegation;

import java.time.Duration;

/**
 * What a caller wants of a harness.
 *
 * @param harness its name
 * @param brief the work
 * @param usesChrome whether its Chrome integration is asked for
 * @param timeout how long it may take
 */
public record HireRequest(String harness, String brief, boolean usesChrome, Duration timeout) {}
