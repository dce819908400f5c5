package dev.successor.provider.visionjson;

import dev.successor.internal.Sha256;

/** The words that only this supplier says to its model. */
final class Prompts {
  static final String PROTOCOL =
      """
      Answer with one JSON object and nothing else:
      {"summary":"TEXT","actions":[ACTION],"done":false}
      While you work, summary is a short note of what you see and mean to do. Earlier screenshots \
      are not shown again, so note what you will need. When you have finished, give no actions, \
      set done to true, and put the result in summary.

      X runs from 0 at the left edge of the screenshot to %s at the right, and Y from 0 at the top \
      to %s at the bottom. Where a pointer action has keys, they are held during it; mostly there \
      are none. An ACTION is one of:
      %s""";

  // The note comes first, so that a model that must follow the schema looks before it acts.
  static final String ANSWER_SCHEMA =
      """
      {"type":"object","properties":{"summary":{"type":"string"},\
      "actions":{"type":"array","items":{"anyOf":[%s]}},"done":{"type":"boolean"}},\
      "required":["summary","actions","done"],"additionalProperties":false}""";

  static final String STEPS =
      "Your most recent turns follow, oldest first, and then a screenshot of the page as it is now.";

  static final String ANSWERED = "In turn %s you answered: %s";

  private Prompts() {}

  static String digest() {
    return Sha256.of(String.join("\0", PROTOCOL, ANSWER_SCHEMA, STEPS, ANSWERED));
  }
}
