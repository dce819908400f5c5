package dev.successor.core.policy;

import static java.util.stream.Collectors.joining;

import dev.successor.api.Action;
import dev.successor.api.Target;
import dev.successor.internal.Require;
import dev.successor.internal.Sha256;
import dev.successor.internal.Text;
import dev.successor.spi.Effect;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells, from what an effect would really reach, whether a person should be asked first. */
public final class Consequences {
  private static final String WORDS =
      """
      send, resend, submit, post, publish, share, reply, forward, invite, confirm, approve, accept, \
      agree, authorize, authorise, grant, sign up, register, subscribe, unsubscribe, pay, buy, \
      purchase, checkout, check out, place order, place your order, order now, complete order, book, \
      reserve, donate, transfer, withdraw, refund, sell, bid, upgrade, delete, remove, erase, destroy, \
      discard, trash, wipe, purge, revoke, reset, overwrite, deactivate, terminate, uninstall, \
      deploy, merge, close account, cancel order, cancel subscription, cancel plan, cancel booking, \
      senden, absenden, bezahlen, kaufen, bestellen, löschen, entfernen, bestätigen, \
      envoyer, payer, acheter, commander, supprimer, confirmer, publier, \
      enviar, pagar, comprar, eliminar, borrar, excluir, apagar, confirmar, publicar, \
      invia, paga, acquista, elimina, conferma, \
      отправить, оплатить, купить, удалить, подтвердить, \
      送信, 支払, 購入, 削除, 发送, 提交, 支付, 购买, 删除, 전송, 결제, 구매, 삭제""";

  /** The built-in words. */
  public static final Consequences USUAL = new Consequences(List.of(WORDS.split(", ", -1)));

  private static final int MAX_WORDS = 1000;
  // Longer than this, something that is not a control is prose, which may use any word.
  private static final int LONGEST_PLAIN_LABEL = 40;
  private static final Set<String> FIELDS =
      Set.of("textbox", "searchbox", "spinbutton", "combobox");

  private final List<String> words;
  private final Pattern pattern;

  private Consequences(List<String> words) {
    this.words = words;
    this.pattern =
        Pattern.compile(words.stream().map(Consequences::wholeWord).collect(joining("|")));
  }

  /** Returns these rules with more words. */
  public Consequences plus(List<String> more) {
    Require.inRange("the number of words", words.size() + more.size(), 1, MAX_WORDS);
    more.forEach(word -> Require.nonBlank("a word, apart from its signs,", plain(word), 100));
    return new Consequences(Stream.concat(words.stream(), more.stream()).toList());
  }

  /** Tells whether a text is one of the words, and no more. */
  public boolean isWord(String text) {
    return words.contains(text.toLowerCase(Locale.ROOT));
  }

  /** Returns the digest of the words. */
  public String digest() {
    return Sha256.of(pattern.pattern());
  }

  /** Says what an effect would do, if that is worth asking about. */
  public Optional<String> of(Effect effect) {
    // A download changes no site, and the host has already made room for it.
    if (effect.kind() == Effect.Kind.PROVIDER_CALL || effect.kind() == Effect.Kind.DOWNLOAD) {
      return Optional.empty();
    }
    if (effect.kind() == Effect.Kind.SAFETY_CHECK) {
      String concern = Text.oneLine(effect.concern().orElse(""));
      String batch = effect.heldActions().stream().map(Action::toString).collect(joining(", "));
      return Optional.of(Text.oneLine(batch) + "; " + concern);
    }
    if (isFromPage(effect)) {
      String what =
          effect.kind() == Effect.Kind.SITE_SOCKET
              ? "a WebSocket, and all that the page sends on it, to"
              : effect.method().orElseThrow();
      return Optional.of(Text.oneLine(what + " " + effect.url().orElseThrow()));
    }
    return effect.action().isEmpty()
        ? Optional.of(effect.kind().name().toLowerCase(Locale.ROOT))
        : of(effect.action().get(), effect.target());
  }

  /** Tells whether an effect is a page's own request of a site, which no words describe. */
  public static boolean isFromPage(Effect effect) {
    return effect.kind() == Effect.Kind.SITE_WRITE || effect.kind() == Effect.Kind.SITE_SOCKET;
  }

  private Optional<String> of(Action action, Optional<Target> target) {
    return switch (action.type()) {
      case CLICK, DOUBLE_CLICK, TRIPLE_CLICK, DRAG ->
          pressing(action.type().name().toLowerCase(Locale.ROOT), target);
      case KEYPRESS ->
          switch (action.chord().key()) {
            case "ENTER" -> entering(target);
            case "SPACE" -> pressing("the space key", target);
            default -> Optional.empty();
          };
      case TYPE -> typing(action.text(), target);
      case UPLOAD ->
          Optional.of("uploading " + String.join(", ", action.files()) + " to " + name(target));
      case SELECT ->
          action.onlyOptions().orElseGet(() -> List.of(action.option())).stream()
              .filter(this::matches)
              .findFirst()
              .map(option -> "choosing " + Text.quote(option) + " in " + name(target));
      default -> Optional.empty();
    };
  }

  private Optional<String> typing(String text, Optional<Target> target) {
    int tab = text.indexOf('\t');
    // After a tab the focus is on something that nobody has looked at.
    if (tab >= 0 && text.substring(tab).chars().anyMatch(c -> c == '\n' || c == '\r' || c == ' ')) {
      return Optional.of(
          "typing that tabs on from " + name(target) + " and may press what it reaches");
    }
    if (text.contains("\n") || text.contains("\r")) {
      return entering(target);
    }
    return text.contains(" ") ? pressing("the space key", target) : Optional.empty();
  }

  private Optional<String> entering(Optional<Target> target) {
    return target
        .flatMap(Target::defaultButton)
        .filter(this::matches)
        .map(button -> "the enter key in " + name(target) + ", which presses " + Text.quote(button))
        .or(() -> pressing("the enter key", target));
  }

  private Optional<String> pressing(String how, Optional<Target> target) {
    boolean harmless = target.filter(found -> isInert(found) || !matches(found.name())).isPresent();
    return harmless ? Optional.empty() : Optional.of(how + " on " + name(target));
  }

  private static boolean isInert(Target target) {
    return FIELDS.contains(target.role())
        || (target.kind() == Target.Kind.CONTENT
            && Text.length(target.name()) > LONGEST_PLAIN_LABEL);
  }

  private boolean matches(String label) {
    return pattern.matcher(plain(label)).find();
  }

  private static String name(Optional<Target> target) {
    return target.map(Target::toString).orElse("something that could not be identified");
  }

  // Chinese, Japanese and Korean put no space around such a word.
  private static String wholeWord(String word) {
    String plain = plain(word);
    boolean spaced = plain.matches("[\\p{IsLatin}\\p{IsCyrillic}\\p{IsGreek}\\d ]++");
    return spaced ? "(?<!\\p{L})" + plain + "(?!\\p{L})" : Pattern.quote(plain);
  }

  /** Returns words as a reader sees them, whatever their case, width or invisible characters. */
  private static String plain(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC)
        .replaceAll("\\p{Cf}", "")
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^\\p{L}\\p{M}\\p{N}]++", " ")
        .strip();
  }
}
