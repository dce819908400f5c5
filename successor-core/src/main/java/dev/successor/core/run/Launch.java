package dev.successor.core.run;

import dev.successor.api.Progress;
import dev.successor.core.permit.Plan;
import dev.successor.spi.RunListener;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * One request to run a plan.
 *
 * @param plan what to run
 * @param output the folder to create
 * @param unattended whether the host approved its own permit
 * @param progress who hears of each step in words
 * @param listeners who hears of each effect
 */
public record Launch(
    Plan plan,
    Path output,
    boolean unattended,
    Consumer<Progress> progress,
    List<RunListener> listeners) {}
