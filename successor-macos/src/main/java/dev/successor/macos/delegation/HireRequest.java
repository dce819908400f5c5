package dev.successor.macos.delegation;

import java.time.Duration;

/**
 * What a caller wants of a harness.
 *
 * @param harness its name
 * @param brief the work
 * @param usesChrome whether its Chrome integration is asked for
 * @param timeout how long each turn may take
 * @param preapproved what the person approved in advance
 * @param skipPreflight whether the checks before a launch of Codex are left out
 */
public record HireRequest(
    String harness,
    String brief,
    boolean usesChrome,
    Duration timeout,
    String preapproved,
    boolean skipPreflight) {}
