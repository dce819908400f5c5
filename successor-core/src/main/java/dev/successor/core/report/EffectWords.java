package dev.successor.core.report;

import dev.successor.api.EffectRecord;
import dev.successor.api.JsonObject;
import dev.successor.core.record.Activity;
import dev.successor.core.record.Intent;
import dev.successor.core.record.RecordedEffect;
import dev.successor.core.record.Result;
import dev.successor.core.record.RunEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the report words an effect, always with the end that the whole record gives it. */
record EffectWords(RecordedEffect effect, Activity activity) {
  /** Says what the effect was. One of a kind that has no words here names itself. */
  Phrase what() {
    Intent intent = effect.intent();
    if (intent instanceof Intent.Act act) {
      return ActionWords.of(act);
    } else if (intent instanceof Intent.Write write) {
      return Phrase.NONE.quote(write.method() + " " + write.url());
    } else if (intent instanceof Intent.Socket socket) {
      return Phrase.of("WebSocket ").quote(socket.url());
    } else if (intent instanceof Intent.Download file) {
      return Phrase.of("Download ").quote(file.name()).text(" from ").quote(file.url());
    }
    String name = effect.toString();
    Phrase words =
        Phrase.NONE.message(name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1));
    if (intent instanceof Intent.Check check) {
      return words
          .text(", which held back " + Words.count(check.actions(), "action") + " over ")
          .quote(check.concern());
    }
    int retry = effect.intent(Intent.Call.class).flatMap(Intent.Call::retry).orElse(0);
    return words.text(retry > 0 ? ", retry " + retry : "");
  }

  /** Tells whether a file was given to a page or taken from one. */
  static boolean isOfFile(RecordedEffect effect) {
    return effect.intent() instanceof Intent.Download
        || effect.intent(Intent.Act.class).filter(act -> act.action().has("files")).isPresent();
  }

  /** Says how it ended. */
  Phrase outcome() {
    return switch (effect.status()) {
      case DONE -> done();
      case UNKNOWN -> unknown().plus(because(effect.reason()));
      case NOT_RUN -> decline().map(EffectWords::verdict).orElseGet(this::notSent);
    };
  }

  private Phrase notSent() {
    return Phrase.lead(effect.isReserved() ? "Not sent" : "Put to the host, and not sent")
        .plus(because(effect.reason().or(() -> noted(NoteWords::saysWhyNotSent))));
  }

  private List<JsonObject> answers() {
    return effect.evidence().map(EffectWords::answersIn).orElse(List.of());
  }

  private Optional<JsonObject> decline() {
    return answers().stream().filter(answer -> !answer.bool("approved")).findFirst();
  }

  Concern concern() {
    boolean isWrite = effect.intent() instanceof Intent.Write;
    if (effect.status() == EffectRecord.Status.UNKNOWN) {
      return Concern.UNKNOWN;
    } else if (!effect.isReserved() || effect.intent() instanceof Intent.Check) {
      return effect.status() == EffectRecord.Status.DONE ? Concern.APPROVED : Concern.DENIED;
    } else if (effect.status() == EffectRecord.Status.DONE && !hasFailed()) {
      return Concern.NONE;
    } else if (effect.intent() instanceof Intent.Act) {
      return Concern.NOT_SENT;
    }
    return isWrite ? Concern.FAILED_WRITE : Concern.OTHER;
  }

  /** Returns all that there is to say of it. An action that was done is told by its heading. */
  List<Remark> remarks() {
    List<Remark> remarks = new ArrayList<>();
    List<JsonObject> answers = answers();
    answers.forEach(answer -> remarks.add(remarkOn(answer)));
    Optional<Intent.Act> action = effect.intent(Intent.Act.class);
    if (decline().isEmpty() && (action.isEmpty() || concern() != Concern.NONE)) {
      remarks.add(new Remark(concern(), what().text(": ").plus(outcome())));
    }
    if (effect.status() != EffectRecord.Status.NOT_RUN
        && action.filter(ActionWords::mayShowSecret).isPresent()) {
      String warning =
          ": not known to be a password field, so screenshots from here on may show it";
      remarks.add(new Remark(Concern.SECRET, what().text(warning)));
    }
    // Whoever drives chooses what is typed as a password, and so what is hidden elsewhere.
    Optional<String> opened = action.flatMap(act -> act.action().optionalString("url"));
    if (Stream.of(effect.targetName(), effect.url(), opened)
        .flatMap(Optional::stream)
        .anyMatch(text -> text.contains("{{password"))) {
      String warning = ": part of this is hidden, because the same text was typed as a password";
      remarks.add(new Remark(Concern.OTHER, what().text(warning)));
    }
    effect
        .evidence()
        .filter(evidence -> !evidence.names().isEmpty() && !answers.contains(evidence))
        .map(evidence -> List.of(Phrase.NONE.quote(evidence.toString())))
        .ifPresent(grounds -> remarks.add(Remark.folded("The host's grounds", grounds)));
    return remarks;
  }

  /** Finds a person's answers in an authority's evidence, which may be that of several. */
  static List<JsonObject> answersIn(@Nullable Object evidence) {
    Stream<?> inner = evidence instanceof List<?> list ? list.stream() : Stream.empty();
    if (evidence instanceof JsonObject json) {
      if (json.value("question") instanceof String && json.value("approved") instanceof Boolean) {
        return List.of(json);
      }
      inner = json.names().stream().map(json::value);
    }
    return inner.flatMap(each -> answersIn(each).stream()).toList();
  }

  static Remark remarkOn(JsonObject answer) {
    return new Remark(
        answer.bool("approved") ? Concern.APPROVED : Concern.DENIED,
        verdict(answer).text(": ").message(answer.string("question")));
  }

  private static Phrase verdict(JsonObject answer) {
    Phrase who =
        answer.value("approver") instanceof String name
            ? Phrase.NONE.quote(name)
            : Phrase.of("the host, which named nobody");
    return answer.bool("approved")
        ? Phrase.lead("Approved").text(" by ").plus(who)
        : Phrase.lead("Declined").text(" by ").plus(who).text(", so not sent");
  }

  private boolean hasFailed() {
    return effect.httpStatus().orElse(0) >= 400
        || effect.result(Result.Answered.class).flatMap(Result.Answered::error).isPresent();
  }

  private Phrase done() {
    if (effect.httpStatus().isPresent()) {
      String status = "The site answered " + effect.httpStatus().getAsInt();
      return (hasFailed() ? Phrase.lead(status + ", an error") : Phrase.of(status))
          .text(activity.socket(effect.id()).map(EffectWords::use).orElse(""));
    }
    if (effect.intent() instanceof Intent.Download file) {
      return Phrase.of("Kept as ")
          .quote(file.file())
          .text(", " + Words.count(file.bytes(), "byte"));
    }
    if (effect.intent() instanceof Intent.Check) {
      return Phrase.of("The host let it go on");
    }
    if (isOfFile(effect)) {
      // The action has the host's names for the files; the note has their own names and sizes.
      return Phrase.NONE.message(
          noted(note -> note.kind().equals("uploaded")).orElse("Offered to the page"));
    }
    return effect.result(Result.Answered.class).map(EffectWords::answer).orElse(Phrase.of("Done"));
  }

  private Phrase unknown() {
    return switch (effect.kind()) {
      case ACTION -> Phrase.lead("Outcome unknown").text(", as no screenshot followed");
      case SITE_WRITE, SITE_SOCKET ->
          Phrase.lead("Sent, outcome unknown").text(". The site may have acted on it");
      case PROVIDER_CALL -> Phrase.lead("No answer was recorded").text(". It may have been billed");
      default -> Phrase.lead("Outcome unknown");
    };
  }

  private Optional<String> noted(Predicate<RunEvent.Noted> sort) {
    return effect.result(Result.Observed.class).stream()
        .flatMap(view -> view.notes().stream())
        .filter(sort)
        .map(RunEvent.Noted::text)
        .reduce((first, second) -> first + " " + second);
  }

  private static Phrase because(Optional<String> reason) {
    return reason.map(why -> Phrase.of(". Reason: ").message(why)).orElse(Phrase.NONE);
  }

  private static String use(RunEvent.SocketUsed socket) {
    return "; sent %s, received %s; %s"
        .formatted(
            messages(socket.sent()),
            messages(socket.received()),
            socket.closeCode().map(code -> "closed with " + code).orElse("no close was recorded"));
  }

  private static String messages(RunEvent.Messages way) {
    return Words.count(way.count(), "message") + " (" + Words.count(way.bytes(), "byte") + ")";
  }

  private static Phrase answer(Result.Answered answer) {
    String said =
        switch (answer.advice().orElse("")) {
          case "" -> answer.error().isPresent() ? "It failed" : "It answered";
          case "act", "step" -> "It chose what to do";
          case "done" -> "It said that it was done";
          case "malformed" -> "Its answer could not be read";
          case "review" -> "It asked for a person to look";
          case "failed" -> "It failed";
          default -> "It answered: " + answer.advice().orElseThrow();
        };
    return Phrase.of(said)
        .text(answer.usage().map(used -> ", " + Words.count(used.total(), "token")).orElse(""))
        .text(answer.cost().map(dollars -> ", $" + dollars).orElse(""))
        .text(answer.unbilled().orElse(false) ? ", not billed" : "")
        .plus(because(answer.error()));
  }
}
