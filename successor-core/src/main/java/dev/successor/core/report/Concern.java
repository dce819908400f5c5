package dev.successor.core.report;

/** Why a remark needs attention, in the order in which the report lists them. */
enum Concern {
  UNKNOWN("May or may not have happened", "alarm"),
  FAILED_WRITE("Writes that failed", "alarm"),
  SECRET("Secrets that screenshots may show", "caution"),
  UNMET("Expectations that did not hold", "alarm"),
  APPROVAL("Approvals and denials", "caution"),
  NOT_SENT("Actions that were not sent", "caution"),
  NOT_TAKEN("Actions that did not take", "caution"),
  DIALOG("Dialogs", "caution"),
  REFUSED("Refused, or could not be fetched", "caution"),
  OTHER("Also worth a look", "caution"),
  NONE("", "plain");

  final String heading;
  final String tone;

  Concern(String heading, String tone) {
    this.heading = heading;
    this.tone = tone;
  }
}
