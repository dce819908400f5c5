package dev.successor.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.lang.annotation.Annotation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.opentest4j.TestAbortedException;

/** Shows that each test of a contract fails on a double that breaks its duty. */
final class Breaches<C> {
  // The complaints that a contract makes only once it has waited in vain.
  private static final Pattern HANG =
      Pattern.compile(
          "says that it is abandoned|bounds its own time|gives up|(fails|ends) the call|size of the reply|holds up");

  private final Class<C> contract;
  private final BiConsumer<C, Duration> setPatience;
  private final List<DynamicTest> tests = new ArrayList<>();
  private final List<String> covered = new ArrayList<>();

  Breaches(Class<C> contract) {
    this(contract, (instance, patience) -> {});
  }

  /** For a contract that waits, which then waits less long for a double that is known to hang. */
  Breaches(Class<C> contract, BiConsumer<C, Duration> setPatience) {
    this.setPatience = setPatience;
    this.contract = contract;
  }

  /**
   * Adds a double.
   *
   * @param test the contract's test that must fail
   * @param complaint words of its failure, which show that it failed for this fault
   */
  Breaches<C> add(String fault, String test, String complaint, Supplier<C> broken) {
    covered.add(test);
    tests.add(
        dynamicTest(
            fault,
            () ->
                assertThatThrownBy(() -> run(broken.get(), test, complaint))
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContaining(complaint)));
    return this;
  }

  /** Returns a test for each double, and one that no test of the contract lacks a double. */
  Stream<DynamicTest> all() {
    List<String> names = testsOf(contract).map(Method::getName).toList();
    return Stream.concat(
        tests.stream(),
        Stream.of(
            dynamicTest("every test has one", () -> assertThat(covered).hasSameElementsAs(names))));
  }

  /**
   * Runs all of a contract as JUnit would, and returns the reasons for which tests were skipped.
   */
  static <C> List<String> skipsOf(Class<C> type, Supplier<C> subclass) throws Throwable {
    List<String> reasons = new ArrayList<>();
    for (Method test : testsOf(type).toList()) {
      try {
        new Breaches<>(type).run(subclass.get(), test.getName(), "");
      } catch (TestAbortedException e) {
        reasons.add(e.getMessage());
      }
    }
    return reasons;
  }

  /** Runs one test. Of a factory's failures, it throws the first that has the complaint. */
  private void run(C instance, String test, String complaint) throws Throwable {
    if (HANG.matcher(complaint).find()) {
      setPatience.accept(instance, Duration.ofSeconds(2));
    }
    for (Method before : annotated(contract, BeforeEach.class).toList()) {
      invoke(before, instance);
    }
    try {
      if (invoke(contract.getDeclaredMethod(test), instance) instanceof Stream<?> dynamic) {
        for (Object each : dynamic.toList()) {
          runUnlessItFailsOtherwise((DynamicTest) each, complaint);
        }
      }
    } finally {
      for (Method after : annotated(contract, AfterEach.class).toList()) {
        invoke(after, instance);
      }
    }
  }

  private static void runUnlessItFailsOtherwise(DynamicTest test, String complaint)
      throws Throwable {
    try {
      test.getExecutable().execute();
    } catch (AssertionError e) {
      if (e.getMessage().contains(complaint)) {
        throw e;
      }
    }
  }

  private static Object invoke(Method method, Object instance) throws Throwable {
    try {
      return method.invoke(instance);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static Stream<Method> testsOf(Class<?> type) {
    return Stream.concat(annotated(type, Test.class), annotated(type, TestFactory.class));
  }

  private static Stream<Method> annotated(Class<?> type, Class<? extends Annotation> annotation) {
    return Stream.of(type.getDeclaredMethods())
        .filter(method -> method.isAnnotationPresent(annotation));
  }
}
