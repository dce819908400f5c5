package dev.successor.macos.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnqualifiedYesTest {
  @Provide
  Arbitrary<String> yeses() {
    return Combinators.combine(
            Arbitraries.of("", " ", "\t", "\uFEFF", "\u00a0"),
            Arbitraries.of(
                "yes",
                "y",
                "yep",
                "yeah",
                "ok",
                "okay",
                "go ahead",
                "do it",
                "proceed",
                "confirm",
                "confirmed",
                "approve",
                "approved"),
            Arbitraries.of(
                "", " please", ", go ahead", "! do it", ", send it", ". proceed", ", thanks"),
            Arbitraries.of("", ".", "!!", " ", "\r\n"),
            Arbitraries.of(true, false))
        .as(
            (lead, yes, more, end, loud) ->
                lead + (loud ? yes.toUpperCase(Locale.ROOT) : yes) + more + end);
  }

  @Provide
  Arbitrary<String> qualifications() {
    return Arbitraries.oneOf(
        Arbitraries.of(
            "but",
            "no",
            "not",
            "if it is safe",
            "?",
            "and delete it",
            "wait",
            "\u274c",
            "\u0646\u0647"),
        Arbitraries.strings().withChars("bcfjqvwxz0123456789").ofMinLength(1).ofMaxLength(8));
  }

  @Property(seed = "1")
  void everySpellingOfAYesIsOne(@ForAll("yeses") String yes) {
    assertThat(UnqualifiedYes.isUnqualified(yes)).isTrue();
  }

  @Property(seed = "2")
  void anythingBeforeOrAfterQualifiesIt(
      @ForAll("yeses") String yes,
      @ForAll("qualifications") String more,
      @ForAll("gaps") String gap) {
    assertThat(UnqualifiedYes.isUnqualified(yes + gap + more)).isFalse();
    assertThat(UnqualifiedYes.isUnqualified(more + gap + yes)).isFalse();
  }

  @Provide
  Arbitrary<String> gaps() {
    return Arbitraries.of("", " ", ", ", "\n", ". ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "no",
        "yesterday",
        "yesplease",
        "send it",
        "please",
        "yes yes",
        "okay?",
        "no, leave it showing 3"
      })
  void otherAnswersAreNot(String answer) {
    assertThat(UnqualifiedYes.isUnqualified(answer)).isFalse();
  }
}
