package dev.successor.browser.chromium;

import dev.successor.api.Note;
import dev.successor.api.Origin;
import dev.successor.browser.network.Header;
import dev.successor.browser.network.PageResponse;
import dev.successor.internal.Text;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Tells the driver what became of a page's requests. Thread-safe. */
final class NetworkNotes {
  private static final int MAX_ORIGINS = 1_000;

  private final Notes notes;
  private final Set<String> toldOfParts = new HashSet<>();

  NetworkNotes(Notes notes) {
    this.notes = notes;
  }

  /** Notes a write that was refused, failed, or was answered with an error. */
  void write(PausedRequest write, PageResponse response) {
    String what = write.request().method() + " " + write.shortUrl();
    Optional<String> refusal = response.refusal();
    if (refusal.isPresent() && response.status() == 403) {
      notes.add(Note.Kind.WRITE_REFUSED, what + " was refused: " + refusal.get());
    } else if (refusal.isPresent()) {
      notes.add(Note.Kind.WRITE_FAILED, what + " failed: " + refusal.get());
    } else if (response.status() >= 400) {
      String advice = response.advice().map(text -> " " + text).orElse("");
      notes.add(
          Note.Kind.WRITE_FAILED,
          what + " was answered with status " + response.status() + "." + advice);
    }
  }

  /** Explains an answer that asks for a name and a password, or a token. */
  void challenge(PausedRequest paused, PageResponse response) {
    Optional<Header> challenge =
        response.headers().stream().filter(header -> header.is("WWW-Authenticate")).findFirst();
    if (response.status() == 401 && challenge.isPresent()) {
      String origin = Origin.of(paused.request().url()).map(Origin::toString).orElse("");
      notes.add(
          Note.Kind.AUTHENTICATION_REQUIRED,
          origin,
          paused.shortUrl()
              + " asks for HTTP authentication ("
              + Text.quote(challenge.get().value())
              + "). This browser shows no prompt for that. Unless the page has its own way to sign in, the host must lend a valid header: --site-header Authorization@"
              + origin
              + "=VARIABLE.");
    }
  }

  /** Notes a read that was refused or failed, once for each origin and reason. */
  void read(String url, String reason) {
    notes.add(
        Note.Kind.READ_REFUSED,
        topic(url, reason),
        Text.bounded(url, PausedRequest.MAX_URL) + " could not be read: " + reason);
  }

  /** Does the same for a font, an image or a poll, which every page may ask for: once in a run. */
  synchronized void routineRead(String url, String reason) {
    if (toldOfParts.size() < MAX_ORIGINS && toldOfParts.add(topic(url, reason))) {
      read(url, reason);
    }
  }

  private static String topic(String url, String reason) {
    return Origin.of(url).map(Origin::toString).orElse("") + " " + reason;
  }
}
