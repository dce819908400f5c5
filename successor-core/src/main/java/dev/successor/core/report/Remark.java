package dev.successor.core.report;

import java.util.List;

/**
 * One thing that the report says. The timeline has them all, and the top of the page those of
 * concern, in the same words.
 *
 * @param details what is folded under the words
 */
record Remark(Concern concern, Phrase words, List<Phrase> details) {
  Remark(Concern concern, Phrase words) {
    this(concern, words, List.of());
  }

  static Remark plain(Phrase words) {
    return new Remark(Concern.NONE, words);
  }

  static Remark folded(String summary, List<Phrase> details) {
    return new Remark(Concern.NONE, Phrase.of(summary), details);
  }
}
