package dev.successor;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Marks tests that need a valid handoff, whose goal ends in a text that is not ours to hold. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_VECTORS",
    matches = ".+",
    disabledReason = "SUCCESSOR_VECTORS does not name the folder of compatibility vectors")
@interface NeedsVectors {}
