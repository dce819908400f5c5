package dev.successor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

class CommandListingTest {
  @Command(name = "ferry", subcommands = Book.class)
  static final class Ferry {
    @Option(names = {"-q", "--quiet"})
    boolean quiet;
  }

  @Command(name = "book")
  static final class Book {
    @Parameters(paramLabel = "ROUTE")
    String route;

    @Option(names = "--seat", paramLabel = "N")
    List<Integer> seats;

    @Option(names = "--day", paramLabel = "DATE", required = true)
    String day;
  }

  @Test
  void listsNestedCommandsWithWhatEachTakes() {
    assertThat(CommandListing.of(new CommandLine(new Ferry()).getCommandSpec()))
        .isEqualTo(
            """
            ferry
              -q, --quiet

            ferry book
              ROUTE required
              --day DATE required
              --seat N repeatable

            """);
  }

  @Test
  void reachesEveryPartOfTheRealCommandLine() {
    assertThat(CommandListing.ofSuccessor())
        .contains("  --home DIR\n", "successor run\n", "successor image build\n", "exit 0 DONE\n");
  }
}
