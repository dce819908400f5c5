package dev.successor;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Marks tests that use a real PostgreSQL. */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_POSTGRES",
    matches = ".+",
    disabledReason = "SUCCESSOR_POSTGRES names no database; .ci/run starts one")
@interface NeedsPostgres {}
