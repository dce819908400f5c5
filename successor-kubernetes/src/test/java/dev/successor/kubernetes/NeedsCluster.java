package dev.successor.kubernetes;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;

/** Marks tests that start real pods. Their classes are named {@code *ClusterTest}. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Timeout(180)
@EnabledIf(
    value = "dev.successor.kubernetes.LocalCluster#isNamed",
    disabledReason = "needs the local cluster, and uses no other; scripts/cluster starts it")
public @interface NeedsCluster {}
