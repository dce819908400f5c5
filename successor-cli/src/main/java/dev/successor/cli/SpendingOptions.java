package dev.successor.cli;

import dev.successor.RunOptions;
import dev.successor.api.Price;
import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what calls to a model may spend. */
final class SpendingOptions {
  @Option(
      names = "--retries",
      paramLabel = "N",
      description =
          "Tries a call to the model again after a passing failure, up to 10 times (default: 0).")
  private int retries;

  @Option(
      names = "--price",
      paramLabel = "IN,CACHE_READ,CACHE_WRITE,OUT",
      description = "The model's price, in dollars a million tokens. None is built in.")
  private @Nullable String price;

  @Option(
      names = "--max-cost",
      paramLabel = "DOLLARS",
      description = "Makes no call that could take the cost past this. Needs --price.")
  private @Nullable String maxCost;

  RunOptions.Builder applyTo(RunOptions.Builder options) {
    if (price != null) {
      options.price(Price.parse(price));
    }
    if (price == null && maxCost != null) {
      throw Invocation.invalid("--max-cost needs the model's --price; none is built in");
    }
    maxCost().ifPresent(options::maxCost);
    return options.retries(retries);
  }

  Optional<BigDecimal> maxCost() {
    if (maxCost != null && !maxCost.matches("\\d{1,20}(\\.\\d{0,20})?|\\.\\d{1,20}")) {
      throw Invocation.invalid("--max-cost must be a number of dollars, written like 2 or 0.25");
    }
    return Optional.ofNullable(maxCost).map(BigDecimal::new);
  }
}
