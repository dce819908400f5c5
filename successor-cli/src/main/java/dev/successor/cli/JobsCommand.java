package dev.successor.cli;

import dev.successor.api.JsonObject;
import dev.successor.api.Permit;
import dev.successor.jobs.Binding;
import dev.successor.jobs.Delivery;
import dev.successor.jobs.Jobs;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "jobs",
    description = "Takes a Jobs v0 assignment to a reviewed, signed supplier comparison.",
    subcommands = {
      JobsCommand.Compare.class,
      JobsCommand.Status.class,
      JobsCommand.Admit.class,
      JobsCommand.Prepare.class,
      JobsCommand.Execute.class,
      JobsCommand.Show.class,
      JobsCommand.Review.class,
      JobsCommand.Export.class,
      JobsCommand.Verify.class,
      JobsCommand.Stop.class,
      JobsCommand.Recover.class,
      JobsCommand.Reconcile.class
    })
final class JobsCommand {
  private JobsCommand() {}

  /** A command about one admitted job. */
  abstract static class OnBinding implements Subcommand {
    @Option(names = "--binding", required = true, paramLabel = "B", description = "From admit.")
    String binding = "";

    @Override
    public Reply run(Invocation invocation) {
      return run(Jobs.of(invocation.successor()), invocation);
    }

    abstract Reply run(Jobs jobs, Invocation invocation);
  }

  /** A decision about what show printed. */
  abstract static class OnRevision extends OnBinding {
    @Option(names = "--revision", required = true, paramLabel = "N", description = "From show.")
    long revision;

    @Option(names = "--note", required = true, paramLabel = "TEXT", description = "What you found.")
    String note = "";
  }

  @Command(name = "compare", description = "Prints the comparison that a spec must lead to.")
  static final class Compare implements Subcommand {
    @Parameters(paramLabel = "SPEC", description = "A spec file.")
    private Path spec = Path.of("");

    @Override
    public Reply run(Invocation invocation) {
      JsonObject comparison = Jobs.compare(spec);
      // The comparison's fields are fixed, so here the levels go to stderr.
      invocation.tell(
          "Arithmetic on synthetic quotes: no laboratory run (level 1), isolated computer (level 2)"
              + " or live provider (level 3) took part.");
      return Reply.done(comparison);
    }
  }

  @Command(name = "status", description = "Prints both profiles and the newest 100 jobs.")
  static final class Status implements Subcommand {
    @Override
    public Reply run(Invocation invocation) {
      return Reply.done(Jobs.of(invocation.successor()).status());
    }
  }

  @Command(name = "admit", description = "Binds a spec to a job that the chain shows as assigned.")
  static final class Admit implements Subcommand {
    @Option(
        names = "--spec",
        required = true,
        paramLabel = "FILE",
        description = "The file whose exact bytes the job commits.")
    private Path spec = Path.of("");

    @Option(names = "--job-id", required = true, paramLabel = "ID", description = "In decimal.")
    private String jobId = "";

    @Option(
        names = "--worker",
        required = true,
        paramLabel = "ADDRESS",
        description = "Whom the job is assigned to.")
    private String worker = "";

    @Option(
        names = "--assignment-tx",
        required = true,
        paramLabel = "HASH",
        description = "The transaction that assigned it.")
    private String transaction = "";

    @Override
    public Reply run(Invocation invocation) {
      return Reply.done(
          Jobs.of(invocation.successor()).admit(spec, jobId, worker, transaction).toJson());
    }
  }

  @Command(name = "prepare", description = "Prints what an attempt would be, and its permit.")
  static final class Prepare extends OnBinding {
    @Override
    Reply run(Jobs jobs, Invocation invocation) {
      return Reply.done(jobs.prepare(binding).toJson());
    }
  }

  @Command(name = "execute", description = "Runs one attempt in the container. Ctrl-C stops it.")
  static final class Execute extends OnBinding {
    @Option(names = "--permit", required = true, paramLabel = "P", description = "From prepare.")
    private String permit = "";

    @Override
    Reply run(Jobs jobs, Invocation invocation) {
      Binding ended =
          jobs.execute(binding, Permit.parse(permit), step -> invocation.tell(step.message()));
      JsonObject json = ended.toJson();
      json.optionalString("error_message").ifPresent(invocation::tell);
      return Reply.of(json, ExitCode.ofEnding(ended.error()));
    }
  }

  @Command(name = "show", description = "Prints a job's record, revision and result hash.")
  static final class Show extends OnBinding {
    @Option(
        names = "--revision",
        paramLabel = "N",
        description = "An earlier revision, such as a reconciliation's prior_revision.")
    private @Nullable Long revision;

    @Override
    Reply run(Jobs jobs, Invocation invocation) {
      Binding shown = revision == null ? jobs.show(binding) : jobs.show(binding, revision);
      if (shown.needsRecovery()) {
        invocation.tell("The attempt died or is quarantined. jobs recover ends it.");
      }
      return Reply.done(shown.toJson());
    }
  }

  @Command(name = "review", description = "Approves or rejects the result that you inspected.")
  static final class Review extends OnRevision {
    enum Decision {
      APPROVE,
      REJECT
    }

    @Option(names = "--result-hash", required = true, paramLabel = "H", description = "From show.")
    private String resultHash = "";

    @Option(
        names = "--decision",
        required = true,
        paramLabel = "approve|reject",
        description = "Either is final.")
    private String decision = "";

    @Override
    Reply run(Jobs jobs, Invocation invocation) {
      Binding reviewed =
          switch (Choice.of("--decision", decision, Decision.values())) {
            case APPROVE -> jobs.approve(binding, revision, resultHash, note);
            case REJECT -> jobs.reject(binding, revision, resultHash, note);
          };
      return Reply.done(reviewed.toJson());
    }
  }

  @Command(
      name = "export",
      description = "Signs an approved result, and prints the hash to submit.")
  static final class Export extends OnBinding {
    @Option(
        names = "--output",
        paramLabel = "FILE",
        description = "Writes the artifact to a new file, in place of printing it in base64.")
    private @Nullable Path output;

    @Override
    Reply run(Jobs jobs, Invocation invocation) {
      Delivery delivery = jobs.export(binding);
      if (output == null) {
        return Reply.done(delivery.toJson());
      }
      try {
        Files.write(output, delivery.artifact(), StandardOpenOption.CREATE_NEW);
      } catch (FileAlreadyExistsException e) {
        throw Invocation.invalid(output + " already exists; the output must be a new file");
      } catch (IOException e) {
        throw Invocation.invalid(output + " cannot be written; check its folder");
      }
      return Reply.done(delivery.summary().toBuilder().put("output", output.toString()).build());
    }
  }

  @Command(name = "verify", description = "Checks an exported artifact, offline.")
  static final class Verify implements Subcommand {
    @Parameters(paramLabel = "ARTIFACT", description = "The file exactly as it was exported.")
    private Path artifact = Path.of("");

    @Mixin private TrustOptions trust = new TrustOptions();

    @Option(
        names = "--worker-sha256",
        paramLabel = "HEX",
        description = "Another worker to accept, such as an earlier release's. Repeatable.")
    private List<String> workers = new ArrayList<>();

    @Override
    public Reply run(Invocation invocation) {
      return Reply.done(Jobs.verify(artifact, trust.verifier(), workers).summary());
    }
  }

  @Command(name = "stop", description = "Stops a job's attempt. It needs no profile and no chain.")
  static final class Stop extends OnBinding {
    @Override
    Reply run(Jobs jobs, Invocation invocation) {
      return Reply.done(jobs.stop(binding).toJson());
    }
  }

  @Command(
      name = "recover",
      description = "Ends an attempt whose process died or that is quarantined.")
  static final class Recover extends OnBinding {
    @Override
    Reply run(Jobs jobs, Invocation invocation) {
      return Reply.done(jobs.recover(binding).toJson());
    }
  }

  @Command(
      name = "reconcile",
      description = "Records that you inspected a failed attempt, which allows a new one.")
  static final class Reconcile extends OnRevision {
    @Option(
        names = "--confirm",
        required = true,
        description = "You inspected its screenshots, actions and error.")
    private boolean confirm;

    @Override
    Reply run(Jobs jobs, Invocation invocation) {
      if (!confirm) {
        throw Invocation.invalid("inspect the attempt, then pass --confirm");
      }
      return Reply.done(jobs.reconcile(binding, revision, note).toJson());
    }
  }
}
