package dev.successor.macos.audit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApprovalTextTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "send",
        "Yes, SEND it to Bob.",
        "I approve sending the draft",
        "Send it, but do not delete anything",
        "Send it and don't delete the draft",
        "Send it without the attachment",
        "Don't delete it. Send it.",
        "Do not archive it, but send it",
      })
  void anOutrightStatementApproves(String words) {
    assertThat(ApprovalText.of(words).covers("send")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "Do not send",
        "don\u2019t send it",
        "DONT SEND",
        "never send",
        "no sending",
        "Do not delete, archive, or send",
        "Send, delete and share are not allowed",
        "send: no",
        "Save it without sending",
        "Anything except send",
        "anything but send",
        "Save it instead of sending it",
        "Ask me before sending",
        "Send it if Bob agrees",
        "Send it, but only if Bob agrees",
        "Send it, but not yet",
        "Send it? I am not sure",
        "Send it. Actually, do not send it.",
        "Send it. No, wait.",
        "Do not:\n- send\n- delete",
        "Do not\r\nsend",
        "Check the sender",
        "It was resent",
      })
  void nothingElseDoes(String words) {
    assertThat(ApprovalText.of(words).covers("send")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "May I press Delete, which cannot be undone?",
        "May I press Delete (this can't be undone)?",
        "May I press Delete even though it is not reversible?",
        "Deleting cannot be undone. May I press Delete?",
        "May I press Delete, which does not keep a copy?",
      })
  void aWarningDoesNotUndoTheQuestion(String question) {
    assertThat(ApprovalText.ofQuestion(question).covers("delete")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Deleting cannot be undone. May I press Archive?",
        "Next is Delete, which I will not press, so may I press Archive?",
        "May I press Archive, which does not delete it?",
        "May I press Archive and not Delete, which cannot be undone?",
      })
  void aWarningProposesNothing(String question) {
    assertThat(ApprovalText.ofQuestion(question).covers("delete")).isFalse();
  }

  @Test
  void aQuestionApprovesWhatItProposesAndNotItsAlternative() {
    ApprovalText yes = ApprovalText.ofQuestion("May I delete the draft instead of sending it?");

    assertThat(yes.covers("delete")).isTrue();
    assertThat(yes.covers("send")).isFalse();
  }
}
