package dev.successor.macos.script;

import java.util.Locale;

/** What a call does, under Sky's name for it whichever form it was written in. */
public enum SkyMethod {
  LIST_APPS(""),
  GET_APP_STATE("disableDiff disableDiffing emit"),
  GET_SCREENSHOT("emit"),
  CLICK("element_index x y mouse_button click_count key duration"),
  DRAG("from_x from_y to_x to_y"),
  SCROLL("element_index x y direction pages"),
  TYPE_TEXT("text"),
  PASTE("text format"),
  PRESS_KEY("key duration"),
  SET_VALUE("element_index value"),
  SELECT_TEXT("element_index text prefix suffix selection_type"),
  PERFORM_SECONDARY_ACTION("element_index action");

  private final String parameters;

  SkyMethod(String parameters) {
    this.parameters = " app " + parameters + " ";
  }

  /** Tells whether the call may change what an app holds or shows. */
  public boolean changesState() {
    return this != LIST_APPS && this != GET_APP_STATE && this != GET_SCREENSHOT;
  }

  boolean takes(String parameter) {
    return parameter.matches("\\w+") && parameters.contains(" " + parameter + " ");
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
