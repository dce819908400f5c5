package dev.successor.core.run;

import dev.successor.core.permit.Plan;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.record.RunLog;

/** What every part of one live run works with. */
record Scene(
    Plan plan,
    RunLog log,
    OutputFolder folder,
    Watch watch,
    EffectGate gate,
    Redactor redactor,
    Announcer announcer) {}
