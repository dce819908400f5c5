package dev.successor.junit;

import dev.successor.RunOptions;
import dev.successor.api.Site;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * What an extension lends to each run.
 *
 * @param app what is done to the app's site before it is lent
 */
record Loans(UnaryOperator<Site> app, Consumer<RunOptions.Builder> options) {
  static final Loans NONE = new Loans(site -> site, options -> {});

  Loans changingApp(UnaryOperator<Site> change) {
    return new Loans(site -> change.apply(app.apply(site)), options);
  }

  Loans adding(Consumer<RunOptions.Builder> more) {
    return new Loans(app, options.andThen(more));
  }
}
