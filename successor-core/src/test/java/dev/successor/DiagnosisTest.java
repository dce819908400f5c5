package dev.successor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import java.util.List;
import org.junit.jupiter.api.Test;

class DiagnosisTest {
  private final RiggedActuator computer = new RiggedActuator();

  @Test
  void missingEngineAndMissingImageHaveDifferentRemedies() {
    computer.onAllocate = failing(ErrorCode.COMPUTER_UNAVAILABLE);
    assertThat(Diagnosis.of(computer).problems())
        .singleElement()
        .asString()
        .startsWith("engine")
        .contains("DOCKER_HOST");

    computer.onAllocate = failing(ErrorCode.IMAGE_MISSING);
    assertThat(statuses()).startsWith("passed", "failed", "not_checked");
  }

  @Test
  void computerThatFailsInspectionIsStillRemoved() {
    computer.onOpen = failing(ErrorCode.ISOLATION_FAILED);

    assertThat(statuses())
        .containsExactly(
            "passed", "passed", "failed", "not_checked", "not_checked", "not_checked", "passed");
  }

  @Test
  void computerThatShowsNoRealPageIsNotReady() {
    assertThat(statuses())
        .containsExactly("passed", "passed", "waived", "failed", "failed", "failed", "passed");
    assertThat(Diagnosis.of(computer).isReady()).isFalse();
    assertThat(computer.allGone()).isTrue();
  }

  private List<String> statuses() {
    return Diagnosis.of(computer).toJson().objects("checks").stream()
        .map(check -> check.string("status"))
        .toList();
  }

  private static Runnable failing(ErrorCode code) {
    return () -> {
      throw new SuccessorException(code, "it is broken");
    };
  }
}
