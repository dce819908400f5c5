package dev.successor.macos;

import dev.successor.api.JsonObject;
import dev.successor.macos.setup.CheckReport;
import java.util.List;

/** What a look at the Mac found. Whatever could not be confirmed counts as a problem. */
public final class MacReport {
  private final CheckReport checked;

  MacReport(CheckReport checked) {
    this.checked = checked;
  }

  /** Tells whether there are no problems. */
  public boolean isOk() {
    return checked.problems().isEmpty();
  }

  /** Returns each problem in a sentence, to be passed on unchanged. */
  public List<String> problems() {
    return List.copyOf(checked.problems());
  }

  /** Returns all that was found, with {@code ok} and {@code problems}. */
  public JsonObject toJson() {
    return checked.toJson();
  }

  @Override
  public String toString() {
    return isOk() ? "ok" : String.join("; ", problems());
  }
}
