package dev.successor.docker;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Marks tests that start real containers. */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_COMPUTER_IMAGE",
    matches = ".+",
    disabledReason = "needs a Docker engine and the computer's image; scripts/test provides both")
@interface NeedsContainer {}
