package dev.successor.core.run;

import dev.successor.api.Progress;
import dev.successor.core.permit.Plan;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * One request to run a plan.
 *
 * @param plan what to run
 * @param output the folder to create
 * @param unattended whether the host approved its own permit
 * @param listener who hears of each step
 */
public record Launch(Plan plan, Path output, boolean unattended, Consumer<Progress> listener) {}
