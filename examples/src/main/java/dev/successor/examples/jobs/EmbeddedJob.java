package dev.successor.examples.jobs;

import dev.successor.Successor;
import dev.successor.api.Permit;
import dev.successor.examples.jobs.FixtureMarket.Job;
import dev.successor.jobs.Binding;
import dev.successor.jobs.Delivery;
import dev.successor.jobs.Jobs;
import dev.successor.jobs.PreparedAttempt;
import java.util.function.Function;

/** The whole workflow in a host's own code, with its two decisions left to people. */
final class EmbeddedJob {
  private EmbeddedJob() {}

  static Delivery deliver(
      Successor successor,
      Job job,
      Function<PreparedAttempt, Permit> approver,
      Function<Binding, String> reviewer) {
    Jobs jobs = Jobs.of(successor); // its home holds both profiles
    String id = jobs.admit(job.spec(), job.id(), job.worker(), job.assignmentTx()).id();
    Binding done = jobs.execute(id, approver.apply(jobs.prepare(id)));
    String result = done.resultHash().orElseThrow(); // absent unless the comparison is right
    jobs.approve(id, done.revision(), result, reviewer.apply(done));
    return jobs.export(id);
  }
}
