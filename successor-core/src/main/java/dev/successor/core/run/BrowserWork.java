package dev.successor.core.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.ErrorCode;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Site;
import dev.successor.api.SuccessorException;
import dev.successor.api.Task;
import dev.successor.core.host.HostPart;
import dev.successor.core.permit.Plan;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.record.RunEvent;
import dev.successor.core.state.StateFiles;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import dev.successor.spi.BrowserState;
import dev.successor.spi.ComputerHandle;
import java.nio.file.Files;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The work of a browser's run: open the page, let the driver drive, and record its claim. */
final class BrowserWork implements Workload {
  private static final Logger LOG = LoggerFactory.getLogger(BrowserWork.class);
  private static final Set<ErrorCode> ORDERLY_ENDS =
      EnumSet.of(ErrorCode.ABANDONED, ErrorCode.BUDGET_SPENT);
  private static final int MAX_CLAIM = 4000;
  private static final int MAX_CLOSING_NOTES = 8;
  private static final int MAX_CLOSING_NOTE = 400;

  private final Plan plan;
  private final Driver driver;
  private @Nullable RecordedComputer computer;

  BrowserWork(Plan plan, Driver driver) {
    this.plan = plan;
    this.driver = driver;
  }

  @Override
  public ComputerHandle allocate() {
    for (Site site : plan.terms().sites()) {
      Require.that(
          site.folder().map(Files::isDirectory).orElse(true),
          "site " + site.origin() + ": " + site.folder().orElse(null) + " is not a folder");
    }
    plan.terms().loans().requireUnchanged();
    return HostPart.COMPUTER.call(plan.terms().actuator()::allocate);
  }

  @Override
  public void perform(RunParts run, ComputerHandle handle) {
    var screen = new RecordedComputer(run);
    computer = screen;
    screen.open(plan.terms(), handle);
    String claim;
    try {
      claim = driver.drive(run, screen, new ActionRunner(plan, run, screen));
    } catch (SuccessorException e) {
      // A server may have replaced the cookies that were loaded, so even unfinished work saves
      // them.
      if (ORDERLY_ENDS.contains(run.stop().halt(e).code())) {
        var unused = saveState(run, screen);
      }
      throw e;
    }

    Redactor redactor = run.redactor();
    // A computer task has no site to save to, and other implementations read its text.
    boolean isWeb = plan.task().kind() == Task.Kind.WEB;
    Optional<String> visible = isWeb ? screen.visibleText() : Optional.empty();
    String seen = visible.orElseGet(screen.real()::text);
    List<Note> leaving = isWeb ? screen.leave() : List.of();
    List<RunEvent.Noted> notes =
        Stream.concat(saveState(run, screen).stream(), leaving.stream())
            .limit(MAX_CLOSING_NOTES)
            .map(note -> redactor.note(note, MAX_CLOSING_NOTE))
            .toList();
    run.stop().checkJournal();
    byte[] text = redactor.pageText(seen, Observation.MAX_TEXT).getBytes(UTF_8);
    run.folder().add(OutputFolder.VISIBLE_TEXT, text);
    // A typed result was redacted before it was checked.
    Optional<byte[]> result = plan.terms().model().result().map(schema -> claim.getBytes(UTF_8));
    result.ifPresent(json -> run.folder().add(OutputFolder.RESULT, json));
    run.log()
        .append(
            new RunEvent.Completed(
                redactor.message(claim, MAX_CLAIM),
                Sha256.of(text),
                text.length,
                Optional.of(notes).filter(all -> !all.isEmpty()),
                result.map(Sha256::of)));
  }

  /** Saves the state if the host wants that. A failure is only noted, since the work stays done. */
  private Optional<Note> saveState(RunParts run, RecordedComputer screen) {
    StateFiles files = plan.terms().loans().state();
    if (!files.saves()) {
      return Optional.empty();
    }
    BrowserState state;
    try {
      state = screen.state();
      files.save(state);
    } catch (SuccessorException e) {
      String why = run.redactor().message(e.getMessage(), MAX_CLOSING_NOTE);
      LOG.warn("The state of run {} was not saved: {}", run.log().runId(), why);
      return Optional.of(Note.of(Note.Kind.STATE_NOT_SAVED, "The state was not saved: " + why));
    }
    run.log()
        .append(
            new RunEvent.StateSaved(state.exposeCookies().size(), state.exposeOrigins().size()));
    return Optional.empty();
  }

  @Override
  public void release() {
    HostPart.SUPPLIER.attempt(driver::close);
    if (computer != null) {
      computer.close();
    }
  }

  @Override
  public void ensureGone(ComputerHandle handle) {
    plan.terms().actuator().ensureGone(handle);
  }

  @Override
  public void flush() {
    if (computer != null) {
      computer.flushTraffic();
    }
  }
}
