package dev.successor.api;

import java.util.Locale;

/** What the author of a task declares about the material that the model will see. */
public enum InputRights {
  /** Anyone may read it. */
  PUBLIC,
  /** It was made up for the task. */
  SYNTHETIC,
  /** It is licensed for this use and holds no personal data. */
  LICENSED_NONPERSONAL,
  /** It is the host's own private material. Only in web tasks. */
  CONFIDENTIAL;

  /** Returns the spelling of a task file, such as {@code licensed-nonpersonal}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
