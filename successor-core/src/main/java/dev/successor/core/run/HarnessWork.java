package dev.successor.core.run;

import dev.successor.core.host.HostPart;
import dev.successor.core.record.Result;
import dev.successor.core.record.RunEvent;
import dev.successor.spi.ComputerHandle;
import dev.successor.spi.HarnessLaunch;
import java.util.Optional;

/** The work of a harness's run: one effect, which is the launch. */
record HarnessWork(HarnessLaunch launch) implements Workload {
  @Override
  public ComputerHandle allocate() {
    return new ComputerHandle(launch.runId(), "");
  }

  @Override
  public void perform(RunParts run, ComputerHandle handle) {
    HarnessLaunch.Result result;
    try {
      result = run.gate().pass(EffectRequest.launch(launch), () -> launch(run.stop()));
    } catch (EffectGate.Refused refused) {
      throw refused.failure;
    }
    run.log().append(new RunEvent.Audited(result.audit()));
    result.failure().ifPresent(run.stop()::halt);
  }

  private EffectGate.Done<HarnessLaunch.Result> launch(StopWatcher stop) {
    HarnessLaunch.Result result = HostPart.COMPUTER.call(() -> launch.run(stop::check));
    Optional<Result.Tokens> tokens = result.usage().map(Result.Tokens::of);
    return EffectGate.Done.of(
        result,
        result.ranToItsEnd()
            ? Result.Answered.using(tokens)
            : new Result.Lost("the harness did not end by itself and in order", Optional.empty()));
  }

  @Override
  public void ensureGone(ComputerHandle handle) {
    launch.ensureGone();
  }
}
