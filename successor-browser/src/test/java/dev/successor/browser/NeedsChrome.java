package dev.successor.browser;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Marks tests that start an installed Chrome. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_CHROME",
    matches = ".+",
    disabledReason = "SUCCESSOR_CHROME does not name an installed Chrome")
@interface NeedsChrome {}
