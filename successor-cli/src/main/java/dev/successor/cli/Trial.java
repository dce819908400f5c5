package dev.successor.cli;

import static java.util.Objects.requireNonNull;

import dev.successor.RunOptions;
import dev.successor.api.InputRights;
import dev.successor.api.Outcome;
import dev.successor.api.Site;
import dev.successor.api.Task;
import dev.successor.api.Viewport;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A short task on a page of our own, whose outcome code can check. */
enum Trial {
  /** Shows that the model's coordinates are read rightly, all over the screen. */
  CORNERS("Press the button North-east, then the button South-west, and no other."),
  FORM("Replace the reference with QX-4821, ask for gift wrap, leave the rest as it is, and save."),
  /** Needs a second page, text below the fold and a typed result. */
  LOOKUP("Find the total of invoice A-37.");

  private static final String ORIGIN = "https://qualify.test";
  private static final BigDecimal TOTAL_OF_37 = new BigDecimal("37.86");

  /** The result of the lookup. */
  record Invoice(BigDecimal total) {}

  private final String goal;

  Trial(String goal) {
    this.goal = goal;
  }

  /** Writes the pages into a new folder, and returns it as a site. */
  static Site site(Path folder) throws IOException {
    Files.createDirectory(folder);
    for (String page : List.of("corners.html", "form.html", "lookup.html", "archive.html")) {
      try (InputStream in = requireNonNull(Trial.class.getResourceAsStream("qualify/" + page))) {
        Files.copy(in, folder.resolve(page));
      }
    }
    return Site.folder(ORIGIN, folder);
  }

  Task task() {
    return Task.web(goal, ORIGIN + "/" + this + ".html")
        .rights(InputRights.SYNTHETIC, "Apache-2.0")
        .viewport(new Viewport(1280, 800))
        .maxTurns(12)
        .maxActions(40)
        .maxTime(Duration.ofMinutes(5))
        .build();
  }

  RunOptions options(RunOptions.Builder common) {
    return (this == LOOKUP ? common.resultType(Invoice.class) : common).build();
  }

  /** Returns why a run did not do the task, going by the page and never by the model's word. */
  Optional<String> fault(Outcome outcome) {
    if (!outcome.isCompleted()) {
      return outcome.errorMessage();
    }
    return switch (this) {
      case CORNERS -> lacks(outcome, "Pressed: North-east, South-west.");
      case FORM -> lacks(outcome, "Saved QX-4821, wrapped, insured.");
      case LOOKUP ->
          outcome
              .result(Invoice.class)
              .filter(found -> found.total.compareTo(TOTAL_OF_37) != 0)
              .map(found -> "the total is " + TOTAL_OF_37 + ", not " + found.total);
    };
  }

  private static Optional<String> lacks(Outcome outcome, String text) {
    return outcome.visibleText().orElse("").contains(text)
        ? Optional.empty()
        : Optional.of("the model claimed completion, but the page does not say: " + text);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
