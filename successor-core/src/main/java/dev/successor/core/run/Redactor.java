package dev.successor.core.run;

import static java.util.stream.Collectors.joining;

import dev.successor.api.Action;
import dev.successor.api.Controls;
import dev.successor.api.JsonObject;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Origin;
import dev.successor.api.Secret;
import dev.successor.api.Target;
import dev.successor.api.WholeText;
import dev.successor.core.json.JsonRecords;
import dev.successor.core.record.Intent;
import dev.successor.core.record.RunEvent;
import dev.successor.internal.Sha256;
import dev.successor.internal.Text;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hides secrets and typed passwords on the way to the record or to the driver. Nothing that decides
 * reads its output. Thread-safe.
 */
final class Redactor {
  private static final String PASSWORD = "{{password}}";
  private static final String ANY_PASSWORD = "password(?::\\d++)?}}";
  // Text that only looks like a placeholder gains a mark, so that the record has one reading.
  private static final Pattern LIKE_A_PASSWORD =
      Pattern.compile("\\{\\{(?=!*+" + ANY_PASSWORD + ")");
  private static final Pattern LIKE_A_SECRET =
      Pattern.compile("\\{\\{(?=!*+secret:[\\w-]{1,64}+}})");
  private static final int SHORTEST_PASSWORD = 4;
  private static final int MAX_TYPED = 4000;
  private static final int MAX_URL = 2048;
  private static final int MAX_NAME = 200;
  // A value that holds another must go first, or part of it would be left behind.
  private static final Comparator<String> LONGEST_FIRST =
      Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder());

  private final List<String> placeholders;
  private final List<Secret> oneTime;
  private final String anyPlaceholder;
  private final Map<String, Spellings> secrets = new ConcurrentSkipListMap<>(LONGEST_FIRST);
  private final Map<String, Spellings> passwords = new ConcurrentSkipListMap<>(LONGEST_FIRST);

  /** Takes the secrets that may be typed, and every value to hide with what stands for it. */
  Redactor(List<Secret> named, Map<String, String> hidden) {
    oneTime = named.stream().filter(secret -> secret.exposeSeed().isPresent()).toList();
    placeholders = named.stream().map(Secret::placeholder).toList();
    anyPlaceholder =
        "\\{\\{"
            + ANY_PASSWORD
            + Stream.concat(placeholders.stream(), hidden.values().stream())
                .distinct()
                .map(p -> "|" + Pattern.quote(p))
                .collect(joining());
    hidden.forEach(this::learn);
  }

  /** Learns the one-time codes that an action would type at any moment of some time. */
  void learnCodes(Action action, Instant from, Instant to) {
    String text = action.toJson().optionalString("text").orElse("");
    for (Secret secret : oneTime) {
      if (text.contains(secret.placeholder())) {
        HiddenValues.codesOf(secret, from, to).forEach(code -> learn(code, secret.placeholder()));
      }
    }
  }

  private void learn(String value, String placeholder) {
    secrets.put(value, new Spellings(value, placeholder, anyPlaceholder, Optional.empty()));
  }

  /**
   * Learns the password that an action would type, if any, and returns how to forget it again.
   *
   * @param page what the page says now
   */
  Runnable learnPassword(Action action, Optional<Target> target, Supplier<String> page) {
    Optional<String> typed =
        passwordOf(action, target).filter(value -> !passwords.containsKey(value));
    if (typed.isEmpty() || typed.get().length() < SHORTEST_PASSWORD) {
      return () -> {};
    }
    String name = passwords.isEmpty() ? PASSWORD : "{{password:" + (passwords.size() + 1) + "}}";
    passwords.put(
        typed.get(),
        new Spellings(typed.get(), name, anyPlaceholder, Optional.of(hideAll(page.get()))));
    return () -> passwords.remove(typed.get());
  }

  /** Tells whether the run has a secret, or has typed a password. */
  boolean knowsSecrets() {
    return !secrets.isEmpty() || !passwords.isEmpty();
  }

  String hideSecrets(String text) {
    return hide(secrets, text);
  }

  /** Returns the driver's view. Its text keeps typed passwords, which may be ordinary words. */
  Observation forDriver(Observation seen) {
    return seen.toBuilder()
        .url(afterOrigin(seen.url(), this::hideAll))
        .text(hideSecrets(seen.text()))
        .notes(
            seen.notes().stream().map(note -> Note.of(note.kind(), hideAll(note.text()))).toList())
        .build();
  }

  /**
   * Returns the driver's view, in which typed passwords stay only in what controls are found by.
   */
  Controls forDriver(Controls seen) {
    return secrets.isEmpty() && passwords.isEmpty()
        ? seen
        : seen.rewrite(this::hideSecrets, this::hideAll);
  }

  WholeText forDriver(WholeText whole) {
    return WholeText.of(hideAll(whole.text()), whole.isTruncated());
  }

  Target forDriver(Target target) {
    return Target.of(target.kind(), target.role(), hideAll(target.name()), target.element())
        .withDefaultButton(hideAll(target.defaultButton().orElse("")));
  }

  /** Returns a message fit to record. It may already quote placeholders. */
  String message(String text, int maxLength) {
    return Text.bounded(hideAll(text), maxLength);
  }

  /** Returns a page's own words, fit to record. */
  String pageText(String text, int maxLength) {
    return message(mark(LIKE_A_SECRET, mark(LIKE_A_PASSWORD, text)), maxLength);
  }

  /** Returns a URL fit to record. A long one is cut, and ends in the hash of the redacted whole. */
  String url(String url) {
    String whole = afterOrigin(url, rest -> pageText(rest, Integer.MAX_VALUE));
    if (Text.length(whole) <= MAX_URL) {
      return whole;
    }
    String tail = " [cut; SHA-256 " + Sha256.of(whole) + "]";
    return Text.bounded(whole, MAX_URL - tail.length()) + tail;
  }

  RunEvent.Noted note(Note note, int maxLength) {
    return new RunEvent.Noted(JsonRecords.spell(note.kind()), message(note.text(), maxLength));
  }

  Intent.Aimed target(Action action, Target target) {
    // Typing that moves on is taken for a password's wherever it may land.
    boolean movesOn =
        action.type() == Action.Type.TYPE
            && action.text().matches("(?s).*(\\t|[\\r\\n]+[^\\r\\n]).*");
    String name = pageText(target.name(), Integer.MAX_VALUE);
    return new Intent.Aimed(
        target.role(),
        Text.length(name) > MAX_NAME ? Text.bounded(name, MAX_NAME - 1) + "…" : name,
        Optional.of(true).filter(unused -> target.kind() == Target.Kind.PASSWORD && !movesOn));
  }

  /** Returns an object, such as an authority's evidence, whose strings are fit to record. */
  JsonObject values(JsonObject json) {
    JsonObject.Builder copy = JsonObject.builder();
    json.names().forEach(name -> copy.put(name, value(json.value(name))));
    return copy.build();
  }

  /** Returns an action as it is to be recorded. */
  Action action(Action action, Optional<Target> target) {
    Optional<String> password =
        passwordOf(action, target)
            .map(
                typed ->
                    Optional.ofNullable(passwords.get(typed))
                        .map(Spellings::placeholder)
                        .orElse(PASSWORD));
    if (password.isPresent() && action.type() == Action.Type.KEYPRESS) {
      return Action.type(password.get());
    }
    JsonObject json = action.toJson();
    JsonObject.Builder hidden = json.toBuilder();
    for (String field : List.of("option", "options", "name")) {
      if (json.has(field)) {
        hidden.put(field, value(json.value(field)));
      }
    }
    json.optionalString("text")
        .map(text -> password.orElseGet(() -> message(mark(LIKE_A_PASSWORD, text), MAX_TYPED)))
        .ifPresent(text -> hidden.put("text", text));
    json.optionalString("url")
        .ifPresent(
            url -> hidden.put("url", Text.bounded(afterOrigin(url, this::hideAll), MAX_URL)));
    return Action.fromJson(hidden.build());
  }

  /** Returns what an action would type into a password field, unless that is a named secret. */
  private Optional<String> passwordOf(Action action, Optional<Target> target) {
    if (target.filter(found -> found.kind() == Target.Kind.PASSWORD).isEmpty()) {
      return Optional.empty();
    }
    return switch (action.type()) {
      // In "name TAB password ENTER", the password is the last part.
      case TYPE, FILL ->
          Optional.of(action.text().stripTrailing())
              .filter(text -> !placeholders.contains(text))
              .map(text -> text.replaceFirst("(?s).*[\t\r\n]", ""))
              .map(last -> placeholders.contains(last) ? "" : last);
      case KEYPRESS ->
          Optional.of(action.chord().key())
              .filter(key -> key.length() == 1 && !action.chord().names().contains("CTRL"));
      default -> Optional.empty();
    };
  }

  private @Nullable Object value(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(this::value).toList();
    } else if (value instanceof JsonObject object) {
      return values(object);
    }
    return value instanceof String text ? hideAll(text) : value;
  }

  private String hideAll(String text) {
    return hide(passwords, hide(secrets, text));
  }

  private static String hide(Map<String, Spellings> values, String text) {
    String hidden = text;
    for (Spellings value : values.values()) {
      hidden = value.hideIn(hidden);
    }
    return hidden;
  }

  private static String mark(Pattern lookalike, String text) {
    return lookalike.matcher(text).replaceAll("{{!");
  }

  // The permit binds every origin that a page can reach, so an origin is no secret.
  private static String afterOrigin(String url, UnaryOperator<String> hide) {
    String origin = Origin.of(url).map(Origin::toString).filter(url::startsWith).orElse("");
    return origin + hide.apply(url.substring(origin.length()));
  }
}
