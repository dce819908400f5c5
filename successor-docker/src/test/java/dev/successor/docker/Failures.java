package dev.successor.docker;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

final class Failures {
  private Failures() {}

  static AbstractThrowableAssert<?, ? extends Throwable> assertFails(
      ErrorCode code, ThrowingCallable call) {
    return assertThatThrownBy(call)
        .isInstanceOf(SuccessorException.class)
        .hasFieldOrPropertyWithValue("code", code);
  }
}
