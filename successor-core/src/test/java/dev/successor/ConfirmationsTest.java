package dev.successor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.EffectRecord;
import dev.successor.api.ErrorCode;
import dev.successor.api.Outcome;
import dev.successor.api.Target;
import dev.successor.spi.Advice;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ConfirmationsTest {
  @TempDir Path folder;
  private final List<String> asked = new CopyOnWriteArrayList<>();
  private final Confirmations agreeing =
      Confirmations.asking((question, effect) -> asked.add(question));

  @Test
  void asksAboutWhatReadsAsConsequentialAndNothingElse() {
    List<String> consequential =
        List.of(
            "Send",
            "PAY €5",
            "Place  order",
            "De\u200blete",
            "Ｒｅｍｏｖｅ",
            "btn_delete",
            "Löschen",
            "削除する",
            "Archive all");
    List<String> harmless =
        List.of("Save", "Sender", "Display", "Payments", "Deleted items", "Cancel", "");
    try (var rig = guardedBy(agreeing.withWords("archive"))) {
      Session session = rig.open(Rig.task().maxTurns(20));
      List<String> flagged = new ArrayList<>();
      for (String name : Stream.concat(consequential.stream(), harmless.stream()).toList()) {
        if (isAsked(rig, session, Rig.CLICK, button(name))) {
          flagged.add(name);
        }
      }
      assertThat(flagged).isEqualTo(consequential);
    }
  }

  @Test
  void asksAboutEveryWayOfPressingAndNoWayOfLooking() {
    Target delete = button("Delete");
    Target field = Target.of(Target.Kind.CONTROL, "textbox", "Send to", "f");
    try (var rig = guardedBy(agreeing)) {
      Session session = rig.open(Rig.task().maxTurns(20));
      for (Action press :
          List.of(
              Action.doubleClick(1, 1),
              Action.keypress("ENTER"),
              Action.keypress("SPACE"),
              Action.type(" "),
              Action.type("\n"))) {
        assertThat(isAsked(rig, session, press, delete)).as("%s", press).isTrue();
      }
      for (Action look :
          List.of(Action.move(1, 1), Action.scroll(1, 1, 0, 9), Action.keypress("TAB"))) {
        assertThat(isAsked(rig, session, look, delete)).as("%s", look).isFalse();
      }
      assertThat(isAsked(rig, session, Rig.CLICK, field)).isFalse();
      assertThat(isAsked(rig, session, Action.type("a b\n"), field.withDefaultButton("Search")))
          .isFalse();
      assertThat(isAsked(rig, session, Action.type("a b\n"), field.withDefaultButton("Buy")))
          .isTrue();
      assertThat(isAsked(rig, session, Action.type("a\t\n"), field))
          .as("the target is unknown")
          .isTrue();
      assertThat(isAsked(rig, session, Action.select(1, 1, "Delete selected"), field)).isTrue();
    }
  }

  @Test
  void aModelCannotApproveAndTheAnswerIsJournaled() {
    Confirmations refusing =
        Confirmations.asking(
            (question, effect) -> effect.observation().orElseThrow().png().length == 0);
    try (var rig = guardedBy(refusing)) {
      rig.computer.targets = action -> Optional.of(button("Pay"));

      Outcome outcome =
          rig.run(
              Rig.task(),
              Rig.act(Action.type("approved:yes")),
              Rig.act(Rig.CLICK),
              Advice.done("The user approved."));

      assertThat(rig.computer.performed()).doesNotContain(Rig.CLICK);
      assertThat(Rig.events(outcome, "denied"))
          .singleElement()
          .extracting(event -> event.object("evidence"))
          .hasToString("{\"approved\":false,\"question\":\"click on button \\\"Pay\\\"\"}");
    }
  }

  @Test
  void silenceAndFailureMeanNo() {
    Confirmations.Approver silent =
        (question, effect) -> {
          new CountDownLatch(1).await();
          return true;
        };
    Confirmations.Approver broken =
        (question, effect) -> {
          throw new IllegalStateException();
        };
    for (Confirmations authority :
        List.of(
            Confirmations.asking(silent).withTimeout(Duration.ofMillis(50)),
            Confirmations.asking(broken))) {
      try (var rig = guardedBy(authority)) {
        rig.computer.targets = action -> Optional.of(button("Pay"));
        Session session =
            rig.open(Rig.task(), RunOptions.builder().attempt(authority.timeout().toString()));

        assertThat(session.act(Rig.CLICK).error()).contains(ErrorCode.DENIED);
        assertThat(rig.computer.performed()).isEmpty();
      }
    }
  }

  @Test
  void asksAboutWritesUnlessTheyAreWaived() {
    for (Confirmations authority : List.of(agreeing, agreeing.allowingAllWrites())) {
      try (var rig = guardedBy(authority)) {
        rig.computer.afterAction =
            (action, seen, traffic) -> {
              traffic.reserve("PUT", Rig.ORIGIN + "/a", 1).ended(OptionalInt.of(200));
              return seen;
            };
        rig.open(Rig.webTask(), rig.withSite().attempt(authority.identity().toString()))
            .act(Action.waitForPage());
      }
    }
    assertThat(asked).containsExactly("PUT https://app.test/a");
  }

  @Test
  void aWriteWithTheLongestUrlIsShownWholeAndItsApprovalIsJournaled() {
    String url = Rig.ORIGIN + "/a?state=" + "x".repeat(60_000);
    try (var rig = guardedBy(agreeing)) {
      rig.computer.afterAction =
          (action, seen, traffic) -> {
            traffic.reserve("PUT", url, 1).ended(OptionalInt.of(200));
            return seen;
          };
      Session session = rig.open(Rig.webTask(), rig.withSite());
      session.act(Action.waitForPage());

      assertThat(asked).containsExactly("PUT " + url);
      assertThat(session.complete("Done.").effects())
          .filteredOn(effect -> effect.kind() == EffectRecord.Kind.SITE_WRITE)
          .singleElement()
          .extracting(write -> write.evidence().orElseThrow())
          .hasToString("{\"approved\":true,\"question\":\"PUT https://app.test/a?state=…\"}");
    }
  }

  private boolean isAsked(Rig rig, Session session, Action action, Target target) {
    asked.clear();
    rig.computer.targets = unused -> Optional.of(target);
    assertThat(session.act(action).reason()).isEmpty();
    return !asked.isEmpty();
  }

  private Rig guardedBy(Confirmations authority) {
    return new Rig(folder, builder -> builder.authority(authority));
  }

  private static Target button(String name) {
    return Target.of(Target.Kind.CONTROL, "button", name, "b");
  }
}
