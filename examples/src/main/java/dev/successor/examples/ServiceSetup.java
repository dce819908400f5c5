package dev.successor.examples;

import dev.successor.Confirmations;
import dev.successor.Confirmations.Approval;
import dev.successor.RunOptions;
import dev.successor.Successor;
import dev.successor.api.EffectRecord;
import dev.successor.spi.Authority;
import dev.successor.spi.RunListener;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** How a service shares one {@code Successor} between its tenants. */
final class ServiceSetup {
  private ServiceSetup() {}

  static Successor.Builder forService(
      Successor.Builder builder,
      Authority policy,
      Authority budget,
      Executor threads,
      Consumer<String> audit) {
    RunListener writes =
        new RunListener() {
          @Override
          public void effectEnded(EffectRecord effect) {
            if (effect.kind() == EffectRecord.Kind.SITE_WRITE) {
              audit.accept(effect.runId() + " " + effect + ": " + effect.status());
            }
          }
        };
    return builder
        .authority(Authority.allOf(policy, budget))
        .executor(threads)
        .addRunListener(writes);
  }

  static RunOptions forRequest(String user, Predicate<String> ask) {
    Authority person =
        Confirmations.askingByName(
            (question, effect) ->
                ask.test(question) ? Approval.grantedBy(user) : Approval.declinedBy(user));
    return RunOptions.builder().authority(person).build();
  }
}
