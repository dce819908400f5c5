package dev.successor.core.run;

import dev.successor.core.host.CallRunner;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.record.RunLog;

/** What a run lends its workload, which hands each of its classes the parts that it needs. */
record RunParts(
    RunLog log,
    OutputFolder folder,
    StopWatcher stop,
    Budget budget,
    EffectGate gate,
    Redactor redactor,
    CallRunner calls,
    Listeners listeners) {}
