package dev.successor.examples;

import dev.successor.RunOptions;
import dev.successor.Successor;
import dev.successor.api.Outcome;
import dev.successor.api.Price;
import dev.successor.api.Task;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Optional;

/** An unattended run that outlasts a rate limit, keeps to a budget, and gives a value. */
public final class InvoiceRun {
  /** What the model is to find. */
  public record Invoice(String number, BigDecimal total, Optional<LocalDate> due) {}

  private InvoiceRun() {}

  /** Returns what the model claims to have found, unless the run ended without an answer. */
  public static Optional<Invoice> read(Successor successor, Task task, Path output) {
    RunOptions options =
        RunOptions.builder()
            .retries(3)
            .price(Price.parse("3,0.30,3.75,15"))
            .maxCost(new BigDecimal("0.50"))
            .resultType(Invoice.class)
            .build();
    Outcome outcome = successor.runUnattended(successor.prepare(task, options), output);
    return outcome.result(Invoice.class);
  }
}
