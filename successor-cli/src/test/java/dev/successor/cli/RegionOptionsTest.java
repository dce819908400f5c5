package dev.successor.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.successor.RunOptions;
import dev.successor.Successor;
import dev.successor.api.InputRights;
import dev.successor.api.Permit;
import dev.successor.api.Site;
import dev.successor.api.Task;
import dev.successor.testkit.FakeActuator;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Locale;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class RegionOptionsTest {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource({"de-DE, Asia/Tokyo", "de_DE.UTF-8, asia/tokyo", "' DE-de ', ' Asia/Tokyo '"})
  void takesThemAsPeopleTypeThem(String locale, String zone) {
    RunOptions.Builder typed = options();
    parse("--locale", locale, "--timezone", zone).settings().accept(typed);

    assertThat(permit(typed))
        .isEqualTo(permit(options().locale(Locale.GERMANY).timeZone(ZoneId.of("Asia/Tokyo"))))
        .isNotEqualTo(permit(options()));
  }

  @ParameterizedTest
  @CsvSource({
    "--locale, German",
    "--locale, C",
    "--locale, ''",
    "--locale, de-x",
    "--timezone, +09:00",
    "--timezone, Tokyo"
  })
  void saysWhatAFlagTakes(String flag, String value) {
    assertThatThrownBy(parse(flag, value)::settings).hasMessageStartingWith(flag + " takes");
  }

  private static RegionOptions parse(String... arguments) {
    return CommandLine.populateCommand(new RegionOptions(), arguments);
  }

  private RunOptions.Builder options() {
    return RunOptions.builder().site(Site.folder("https://app.test", home));
  }

  private Permit permit(RunOptions.Builder options) {
    Task task =
        Task.web("Look.", "https://app.test/").rights(InputRights.SYNTHETIC, "CC0-1.0").build();
    try (Successor host = Successor.builder().home(home).actuator(FakeActuator.create()).build()) {
      return host.prepare(task, options.build()).permit();
    }
  }
}
