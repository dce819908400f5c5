package dev.successor.examples.jobs;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Marks tests that run a job on a real node and in a real container. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_EVM",
    matches = ".+",
    disabledReason = "needs SUCCESSOR_EVM, the folder that scripts/evm-tools prints")
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_COMPUTER_IMAGE",
    matches = ".+",
    disabledReason = "needs a Docker engine and SUCCESSOR_COMPUTER_IMAGE")
@interface NeedsLaboratory {}
