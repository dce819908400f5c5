package dev.successor;

import static dev.successor.Rig.CLICK;
import static dev.successor.Rig.ORIGIN;
import static dev.successor.Rig.webTask;
import static org.assertj.core.api.Assertions.assertThat;

import dev.successor.api.Action;
import dev.successor.api.EffectRecord;
import dev.successor.api.ErrorCode;
import dev.successor.api.Expectation;
import dev.successor.api.Outcome;
import dev.successor.api.Secret;
import dev.successor.api.Step;
import dev.successor.api.Subtask;
import dev.successor.api.Target;
import dev.successor.spi.Authority;
import dev.successor.spi.Verdict;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The model chooses what it types into a password field, so that may not steer anything else. */
class PasswordsAndApprovalsTest extends RiggedTest {
  private static final Target FIELD = Target.of(Target.Kind.PASSWORD, "textbox", "PIN", "field");

  private final List<String> questions = new CopyOnWriteArrayList<>();
  private final Authority confirmations =
      Confirmations.askingByName(
          (question, effect) -> {
            questions.add(question);
            return Confirmations.Approval.grantedBy("harbour-office");
          });

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void wordOfAButtonIsStillAskedAbout(boolean pageSaidItBefore) {
    show(pageSaidItBefore ? "Purchase berth" : "Sign in", "Purchase berth");

    Outcome outcome =
        drive(
            rig.withSite().authority(confirmations),
            Action.screenshot(),
            Action.type("Purchase"),
            CLICK);

    assertThat(questions).containsExactly("click on button \"Purchase berth\"");
    EffectRecord click = outcome.effects().get(2);
    assertThat(outcome.effects().get(1).action()).contains(Action.type("{{password}}"));
    assertThat(click.targetName()).contains("Purchase berth");
    assertThat(click.evidence().orElseThrow().string("approver")).isEqualTo("harbour-office");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void ruleAboutAPathMatchesWhateverIsHidden(boolean isNamedSecret) {
    var authority = new RiggedAuthority();
    authority.onAuthorize =
        effect ->
            effect
                .url()
                .filter(url -> url.contains("/root/"))
                .map(url -> Verdict.deny("not " + url))
                .orElse(Verdict.allow());
    show("Sign in", "Go");
    rig.computer.afterAction =
        (action, seen, traffic) -> {
          Rig.assertFails(
              ErrorCode.DENIED, () -> traffic.reserve("POST", ORIGIN + "/root/wipe", 0));
          return seen;
        };
    RunOptions.Builder options = rig.withSite().authority(authority);

    Outcome outcome =
        isNamedSecret
            ? drive(options.secret(Secret.of("pin", ORIGIN, "root")), CLICK)
            : drive(options, Action.type("root"));

    String hidden = ORIGIN + (isNamedSecret ? "/{{secret:pin}}" : "/{{password}}") + "/wipe";
    assertThat(outcome.effects().get(1).url()).contains(hidden);
    assertThat(outcome.effects().get(1).reason()).contains("not " + hidden);
  }

  @ParameterizedTest
  @CsvSource({
    "Moor here, Moor, Moor here",
    "Sign in, Moor, {{password}} here",
    "Sign in, elete, Delete here"
  })
  void recordKeepsThePagesOwnWords(String saidBefore, String password, String recorded) {
    show(saidBefore, password.equals("Moor") ? "Moor here" : "Delete here");

    Outcome outcome = drive(rig.withSite(), Action.screenshot(), Action.type(password), CLICK);

    assertThat(outcome.effects().get(2).targetName()).contains(recorded);
  }

  @Test
  void approverIsShownNoNamedSecretAndTheWholeNameIsJudged() {
    show("", "Send hunter22" + " ".repeat(300));
    drive(
        rig.withSite().authority(confirmations).secret(Secret.of("pin", ORIGIN, "hunter22")),
        CLICK);
    show("", "Go on" + " ".repeat(300) + "and pay");
    drive(rig.withSite().authority(confirmations).attempt("long"), CLICK);

    assertThat(questions)
        .hasSize(2)
        .first()
        .asString()
        .startsWith("click on button \"Send {{secret:pin}}");
  }

  @Test
  void passwordThatWasDeniedHidesNothingLater() {
    var authority = new RiggedAuthority();
    authority.onAuthorize =
        effect ->
            effect.action().filter(CLICK::equals).isPresent()
                ? Verdict.allow()
                : Verdict.deny("no")
                    .withEvidence(RiggedAuthority.grant(effect.action().orElseThrow().text()));
    show("", "Cast off");

    Outcome outcome = drive(rig.withSite().authority(authority), Action.type("Cast"), CLICK);

    assertThat(outcome.effects().get(0).evidence()).contains(RiggedAuthority.grant("{{password}}"));
    assertThat(outcome.effects().get(1).targetName()).contains("Cast off");
  }

  @Test
  void echoesAreHiddenAndTheRecordHasOneReading() {
    show("See the tidetable", "");
    try (Session session = rig.open(webTask(), rig.withSite())) {
      session.act(List.of(Action.screenshot(), Action.type("tide"), Action.type("berth")));
      show(
          "tidetable: tide, then berth; ?a=tidetable {{password}} {{!password}} {{secret:pin}}",
          "");
      session.act(CLICK);

      assertThat(session.complete("Typed.").visibleText())
          .contains(
              "tidetable: {{password}}, then {{password:2}}; ?a={{password}}table {{!password}} {{!!password}} {{!secret:pin}}");
    }
  }

  @Test
  void expectationIsJudgedByWhatThePageReallySays() {
    show("Welcome to the harbour", "");
    try (Session session =
        rig.open(webTask(), rig.withSite().secret(Secret.of("pin", ORIGIN, "harbour")))) {
      Subtask subtask =
          Subtask.builder("Look.", EnumSet.of(Step.Operation.WAIT))
              .expect(Expectation.text("the harbour"))
              .build();

      assertThat(session.run(subtask).heldAtStart()).isTrue();
    }
  }

  private void show(String text, String button) {
    rig.computer.targets =
        action ->
            switch (action.type()) {
              case TYPE -> Optional.of(FIELD);
              case CLICK -> Optional.of(Target.of(Target.Kind.CONTROL, "button", button, "button"));
              default -> Optional.empty();
            };
    rig.computer.afterAction = (action, seen, traffic) -> seen.toBuilder().text(text).build();
  }

  private Outcome drive(RunOptions.Builder options, Action... actions) {
    try (Session session = rig.open(webTask(), options)) {
      Stream.of(actions).forEach(session::act);
      return session.complete("Done.");
    }
  }
}
