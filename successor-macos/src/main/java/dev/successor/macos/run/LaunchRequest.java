package dev.successor.macos.run;

import dev.successor.spi.Effect;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * One launch of a harness.
 *
 * @param purpose what the journal calls it, which must say nothing of its content
 * @param command the program and its arguments
 * @param model the model that is asked for, if one is
 * @param folder where it runs and its output goes
 * @param prompt what it reads on its standard input
 * @param timeout how long it may take
 * @param kind how the authority sees it
 * @param audited whether its calls will be held to the audit's rules
 */
public record LaunchRequest(
    String purpose,
    List<String> command,
    Optional<String> model,
    RunFolder folder,
    String prompt,
    Duration timeout,
    Effect.Kind kind,
    boolean audited) {}
