package dev.successor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.cli.Operator.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that need no chain. The laboratory's tests type the others. */
class JobsCommandTest {
  private static final Path SPEC = Path.of("../examples/jobs/spec.json");

  @TempDir private Path folder;

  @Test
  void comparePrintsTheComparisonAloneAndMakesNoHome() {
    Result result = type("jobs", "compare", SPEC);

    assertThat(result.exitCode()).isZero();
    assertThat(result.json()).hasSize(4);
    assertThat(result.text("recommendedSupplier")).isEqualTo("Larch Packing");
    assertThat(result.stderr()).contains("level 1", "level 2", "level 3");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void badSpecExitsWithTwoAndItsCause() throws IOException {
    Path spec = folder.resolve("spec.json");
    Files.writeString(spec, Files.readString(SPEC).replace("389", "-389"));

    Result result = type("jobs", "compare", spec);

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.stderr()).contains("spec.json: quote 2: unitCents must be from 0");
  }

  @Test
  void missingProfileClosesAdmissionAndIsNamed() {
    Result result =
        type(
            "jobs",
            "admit",
            "--spec=" + SPEC,
            "--job-id=1",
            "--worker=0x" + "1".repeat(40),
            "--assignment-tx=0x" + "2".repeat(64));

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.stderr()).contains("jobs-v0-profile.json: there is no such file");
    assertThat(type("jobs", "status").json().required("profile_problems")).hasSize(2);
  }

  @Test
  void reconcilingNeedsItsConfirmation() {
    Result result =
        type("jobs", "reconcile", "--binding", "0".repeat(64), "--revision=3", "--note=Seen");

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.stderr()).contains("--confirm");
  }

  private Result type(Object... arguments) {
    return new Operator(folder.resolve("home")).type(arguments);
  }
}
