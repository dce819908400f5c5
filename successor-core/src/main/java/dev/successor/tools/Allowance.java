package dev.successor.tools;

import dev.successor.api.ErrorCode;
import dev.successor.api.Note;
import dev.successor.api.Origin;
import dev.successor.api.Site;
import dev.successor.api.SuccessorException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What a session is known to be allowed, for telling a model what to do about a refusal. The
 * session itself is what enforces it.
 *
 * @param sites all that may be opened, unless the host opened the session
 */
record Allowance(Optional<List<Site>> sites, boolean hasDecider, Remedies remedies) {
  static final Allowance UNKNOWN =
      new Allowance(Optional.empty(), /* hasDecider= */ false, new Remedies() {});

  private static final Set<Note.Kind> REFUSALS =
      Set.of(
          Note.Kind.WRITE_REFUSED,
          Note.Kind.READ_REFUSED,
          Note.Kind.NAVIGATION_REFUSED,
          Note.Kind.TAB_REFUSED);
  private static final Pattern ORIGIN = Pattern.compile("https?://[^/?#\\s\"]*[^/?#\\s\":.,;]");

  /** Refuses a well-formed URL that is known to be on none of the sites. */
  void requireAllowed(String url) {
    Origin origin = Origin.of(url).orElseThrow();
    if (lacks(origin, /* toWrite= */ false)) {
      throw new SuccessorException(
          ErrorCode.DENIED, origin + " may not be opened. " + remedies.toRead(origin));
    }
  }

  /** Returns a note's text, with the setting that would have prevented it if there is one. */
  String explain(Note note) {
    boolean write = note.kind() == Note.Kind.WRITE_REFUSED;
    if (!REFUSALS.contains(note.kind())) {
      return note.text();
    }
    return ORIGIN
        .matcher(note.text())
        .results()
        .map(MatchResult::group)
        .findFirst()
        .flatMap(Origin::of)
        .filter(origin -> lacks(origin, write))
        .map(origin -> write ? remedies.toWrite(origin) : remedies.toRead(origin))
        .map(remedy -> note.text() + " " + remedy)
        .orElse(note.text());
  }

  private boolean lacks(Origin origin, boolean toWrite) {
    return sites.isPresent()
        && sites.get().stream()
            .filter(site -> site.origin().equals(origin))
            .allMatch(site -> toWrite && site.kind() == Site.Kind.PUBLIC);
  }
}
