package dev.successor.browser.network;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** One HTTP header line. A name may be repeated, as {@code Set-Cookie} is. */
public record Header(String name, String value) {
  private static final Pattern TOKEN = Pattern.compile("[\\w!#$%&'*+.^`|~-]++");

  /** Returns the header that asks for a locale, or else for its language. */
  public static Header acceptLanguage(Locale locale) {
    String tag = locale.stripExtensions().toLanguageTag();
    String language = tag.split("-", 2)[0];
    return new Header(
        "Accept-Language", tag.equals(language) ? tag : tag + "," + language + ";q=0.9");
  }

  /** Returns the value of the first header with a name. */
  static Optional<String> first(List<Header> headers, String name) {
    return headers.stream().filter(header -> header.is(name)).map(Header::value).findFirst();
  }

  /** Tells whether the header has a name, whatever its case. */
  public boolean is(String name) {
    return this.name.equalsIgnoreCase(name);
  }

  /** Tells whether the header can be written as one line that means only itself. */
  boolean isWellFormed() {
    return TOKEN.matcher(name).matches() && value.chars().allMatch(c -> c >= ' ' || c == '\t');
  }

  /** Leaves out the value, which may be a credential. */
  @Override
  public String toString() {
    return name;
  }
}
