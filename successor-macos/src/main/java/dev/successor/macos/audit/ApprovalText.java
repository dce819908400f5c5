package dev.successor.macos.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What a person's words plainly allow. A word counts only where it is stated outright: not under a
 * negation, a condition or a question, and not if it is refused anywhere else in the text.
 */
final class ApprovalText {
  // A line break ends nothing, since a list or a wrapped line may go on under a "do not".
  private static final Pattern SENTENCE =
      Pattern.compile(
          "(?i)(?<=[.!?])\\s+|;|(?<!anything |everything |all )\\bbut\\b(?!\\s+(?:only|not|if|ask|wait)\\b)");
  private static final Pattern RETRACTION =
      Pattern.compile(
          "( (actually|no|not|nope|do|dont|wait|stop|never|mind|cancel|that|it|yet))+ ");
  private static final Pattern CLAUSE =
      Pattern.compile(
          "(?i)[,:\\r\\n]|\\band\\b|\\bthen\\b|(?=\\b(?:without|instead of|rather than|except)\\b)");
  private static final Pattern CONDITION =
      Pattern.compile(
          " (if|unless|when|whether|until|till|before|after|provided|ask|asking|check with|maybe"
              + "|perhaps|might|later|yet|wait) ");
  private static final Pattern NEGATION =
      Pattern.compile(
          " (no|not|but|never|none|nothing|neither|nor|nope|cannot|(do|does|did|is|are|ca|wo|should"
              + "|must|would|could)nt|without|instead|rather|except|avoid|refrain|stop|skip|cancel"
              + "|hold|forbid|forbidden|prohibited|disallowed|denied|deny|banned|off limits) ");
  // Only a clause that opens like this leaves the ones before it standing.
  private static final Pattern PROHIBITION =
      Pattern.compile(
          " (please )?(do not|dont|never|without|instead of|rather than|except) (?!(do )?(it|that|this|so|any of) )\\S");
  private static final Pattern QUESTION_CLAUSE =
      Pattern.compile(
          CLAUSE.pattern()
              + "|[()\u2013\u2014]| - |(?=\\b(?:which|although|even though|because)\\b)");
  // That a step is final neither proposes it nor refuses it.
  private static final Pattern FINALITY =
      Pattern.compile(
          " ((cannot|can not|cant|wont|will not) be (undone|reversed|recovered|restored|recalled)"
              + "|(not|isnt|arent) (reversible|recoverable)|no undo)(?= )");
  private static final Pattern REQUEST =
      Pattern.compile(" ((may|shall|should|can) i|press|click) ");
  private static final Pattern ASIDE = Pattern.compile(" (which|although|even though|because) ");

  private final List<Words> stated = new ArrayList<>();
  private final List<Words> refused = new ArrayList<>();

  private ApprovalText(String text, boolean answeredYes) {
    SENTENCE.splitAsStream(text).forEach(sentence -> read(sentence, answeredYes));
  }

  static ApprovalText of(String words) {
    return new ApprovalText(words, /* answeredYes= */ false);
  }

  /** Reads a question to which the person said yes. */
  static ApprovalText ofQuestion(String question) {
    return new ApprovalText(question, /* answeredYes= */ true);
  }

  boolean covers(String phrase) {
    return stated.stream().anyMatch(clause -> clause.mentions(phrase))
        && refused.stream().noneMatch(clause -> clause.mentions(phrase));
  }

  private void read(String sentence, boolean answeredYes) {
    Words whole = Words.of(sentence);
    if (whole.joined().length() < 100
        && RETRACTION.matcher(whole.joined()).matches()
        && (NEGATION.matcher(whole.joined()).find() || whole.mentions("wait"))) {
      stated.clear();
      return;
    }
    if (!answeredYes && (sentence.contains("?") || CONDITION.matcher(whole.joined()).find())) {
      refused.add(whole);
      return;
    }
    List<Words> clauses =
        (answeredYes ? QUESTION_CLAUSE : CLAUSE)
            .splitAsStream(sentence)
            .map(Words::of)
            .filter(clause -> !answeredYes || !onlyWarns(clause))
            .toList();
    int first = 0;
    while (first < clauses.size() && !NEGATION.matcher(clauses.get(first).joined()).find()) {
      first++;
    }
    if (first < clauses.size()
        && !PROHIBITION.matcher(clauses.get(first).joined()).lookingAt()
        && !(answeredYes && isAsideToRequest(clauses, first))) {
      first = 0;
    }
    stated.addAll(clauses.subList(0, first));
    refused.addAll(clauses.subList(first, clauses.size()));
  }

  private static boolean onlyWarns(Words clause) {
    String rest = FINALITY.matcher(clause.joined()).replaceAll("");
    return !rest.equals(clause.joined()) && !NEGATION.matcher(rest).find();
  }

  private static boolean isAsideToRequest(List<Words> clauses, int place) {
    return REQUEST.matcher(clauses.get(0).joined()).lookingAt()
        && ASIDE.matcher(clauses.get(place).joined()).lookingAt();
  }
}
