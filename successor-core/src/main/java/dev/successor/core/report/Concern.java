package dev.successor.core.report;

/** Why a remark needs attention, in the order in which the report lists them. */
enum Concern {
  UNKNOWN("May or may not have happened", "alarm"),
  FAILED_WRITE("Writes that failed", "alarm"),
  SECRET("Secrets that screenshots may show", "caution"),
  UNMET("Expectations that did not hold", "alarm"),
  DENIED("Denied or held back", "caution"),
  NOT_SENT("Actions that were not sent", "caution"),
  TURN_REFUSED("Turns refused or cut short", "caution"),
  NOT_TAKEN("Actions that did not take", "caution"),
  REFUSED("Refused, or could not be fetched", "caution"),
  APPROVED("Approvals", "caution"),
  DIALOG("Dialogs", "caution"),
  OTHER("Also worth a look", "caution"),
  NONE("", "plain");

  final String heading;
  final String tone;

  Concern(String heading, String tone) {
    this.heading = heading;
    this.tone = tone;
  }
}
