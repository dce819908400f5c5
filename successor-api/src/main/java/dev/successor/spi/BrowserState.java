package dev.successor.spi;

import dev.successor.api.JsonObject;
import java.util.List;

/** A browser's cookies and local storage, with which whoever has them is signed in. */
public final class BrowserState {
  private final List<JsonObject> cookies;
  private final List<JsonObject> origins;

  private BrowserState(List<JsonObject> cookies, List<JsonObject> origins) {
    this.cookies = List.copyOf(cookies);
    this.origins = List.copyOf(origins);
  }

  /**
   * Takes the two lists of Playwright's storage state.
   *
   * @param cookies each with {@code name}, {@code value}, {@code domain}, {@code path}, {@code
   *     expires} in whole seconds or -1, {@code httpOnly}, {@code secure}, {@code sameSite}, and
   *     perhaps {@code partitionKey}
   * @param origins each with its "origin", and its "localStorage" as a list of objects with a
   *     {@code name} and a {@code value}
   */
  public static BrowserState of(List<JsonObject> cookies, List<JsonObject> origins) {
    return new BrowserState(cookies, origins);
  }

  /** Returns the cookies, which must reach no log or record. */
  public List<JsonObject> exposeCookies() {
    return cookies;
  }

  /** Returns each origin's storage, which must reach no log or record. */
  public List<JsonObject> exposeOrigins() {
    return origins;
  }

  /** Counts them, and shows none. */
  @Override
  public String toString() {
    return cookies.size() + " cookies and the storage of " + origins.size() + " origins";
  }
}
