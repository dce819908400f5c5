package dev.successor.core.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Site;
import dev.successor.api.Task;
import dev.successor.core.host.HostPart;
import dev.successor.core.permit.Plan;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.record.RunEvent;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import dev.successor.spi.ComputerHandle;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The work of a browser's run: open the page, let the driver drive, and record its claim. */
final class BrowserWork implements Workload {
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
    return HostPart.COMPUTER.call(plan.terms().actuator()::allocate);
  }

  @Override
  public void perform(RunParts run, ComputerHandle handle) {
    var screen = new RecordedComputer(run);
    computer = screen;
    screen.open(plan.terms(), handle);
    String claim = driver.drive(run, screen, new ActionRunner(plan, run, screen));

    Redactor redactor = run.redactor();
    // A computer task has no site to save to, and other implementations read its text.
    boolean isWeb = plan.task().kind() == Task.Kind.WEB;
    List<RunEvent.Noted> notes =
        (isWeb ? screen.leave() : List.<Note>of())
            .stream()
                .limit(MAX_CLOSING_NOTES)
                .map(note -> redactor.note(note, MAX_CLOSING_NOTE))
                .toList();
    run.stop().checkJournal();
    String seen = isWeb ? screen.real().visibleText() : screen.real().text();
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
