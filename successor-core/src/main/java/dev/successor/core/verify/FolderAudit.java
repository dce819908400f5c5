package dev.successor.core.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.JsonObject;
import dev.successor.core.receipt.EvidenceFiles;
import dev.successor.core.receipt.OutputFolder;
import dev.successor.core.receipt.Pack;
import dev.successor.core.receipt.SignedReceipt;
import dev.successor.core.signing.Envelope;
import dev.successor.core.signing.TrustedKeys;
import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What verifying a folder comes to whatever its kind of receipt: a trusted signature, files that
 * are what the receipt says, and a list of those that it does not speak of. Not thread-safe.
 */
public final class FolderAudit {
  private static final int SNIFFED_BYTES = 64 * 1024;
  private static final String UTF_8_BOM = "\u00ef\u00bb\u00bf";

  private final EvidenceFiles files;
  private final TrustedKeys keys;
  private final SignedReceipt signed;
  private final Findings findings;
  private final Set<String> examined = new HashSet<>(Set.of(OutputFolder.SIGNED_RECEIPT));

  private FolderAudit(
      EvidenceFiles files, TrustedKeys keys, SignedReceipt signed, Findings findings) {
    this.files = files;
    this.keys = keys;
    this.signed = signed;
    this.findings = findings;
  }

  /**
   * Verifies a folder or a pack, or throws naming every file at fault.
   *
   * @param checksOfKind what its kind of receipt demands, run only once the signature is trusted
   */
  public static FolderAudit verify(
      Path path, TrustedKeys keys, Consumer<FolderAudit> checksOfKind) {
    if (!Pack.isOne(path)) {
      return verify(path, new EvidenceFiles(path), keys, checksOfKind);
    }
    try (Pack pack = Pack.open(path)) {
      FolderAudit audit = verify(path, new EvidenceFiles(pack.folder()), keys, checksOfKind);
      pack.outside()
          .forEach(
              name -> audit.findings.unchecked(Text.quote(name) + ": beside the run's folder"));
      return audit;
    }
  }

  private static FolderAudit verify(
      Path folder, EvidenceFiles files, TrustedKeys keys, Consumer<FolderAudit> checksOfKind) {
    var findings = new Findings();
    Optional<SignedReceipt> signed =
        findings.resultOf(OutputFolder.SIGNED_RECEIPT, () -> signature(files, keys));
    if (files.has(OutputFolder.PRUNED) && !files.has(OutputFolder.EVENTS)) {
      findings.fault(
          OutputFolder.PRUNED,
          "says that the evidence was pruned; verify its pack, if one was made, or the receipt alone");
    }
    findings.requireClean(folder.toString());
    findings.checked(SignedReceipt.PROVED);

    var audit = new FolderAudit(files, keys, signed.orElseThrow(), findings);
    audit.examine(OutputFolder.SOURCE_KEY, audit::checkSourceKey);
    findings.attempt(OutputFolder.SIGNED_RECEIPT, () -> checksOfKind.accept(audit));
    findings.requireClean(folder.toString());
    audit.listStrangers();
    return audit;
  }

  private static SignedReceipt signature(EvidenceFiles files, TrustedKeys keys) {
    Require.that(
        files.has(OutputFolder.SIGNED_RECEIPT) || !files.has(OutputFolder.RUN),
        "missing; if the run has not ended, wait for it or recover it");
    return SignedReceipt.verify(Envelope.fromJson(files.json(OutputFolder.SIGNED_RECEIPT)), keys);
  }

  /** Returns the receipt, whose signature is good. */
  public SignedReceipt signed() {
    return signed;
  }

  /** Returns the keys that are trusted. */
  public TrustedKeys keys() {
    return keys;
  }

  /** Returns the folder's files. */
  public EvidenceFiles files() {
    return files;
  }

  /** Returns what has been found. */
  public Findings findings() {
    return findings;
  }

  /** Runs a check of one file. Whatever it throws is that file's fault. */
  public void examine(String name, Runnable check) {
    examined.add(name);
    findings.attempt(name, check);
  }

  /** Reads a JSON file for a check, and returns what that returns unless the file is at fault. */
  public <T> Optional<T> read(String name, Function<JsonObject, T> check) {
    examined.add(name);
    return findings.resultOf(name, () -> check.apply(files.json(name)));
  }

  /** Checks a file that repeats what is signed, and whose layout therefore does not matter. */
  public void expectJson(String name, JsonObject expected) {
    expectJson(name, expected, "the signed receipt");
  }

  /** Checks a file that repeats what other files say. */
  void expectJson(String name, JsonObject expected, String source) {
    examine(name, () -> requireSame(files.json(name), expected, source));
  }

  /** Checks the hashes that the receipt gives for some files, and returns those that are intact. */
  public Set<String> expectHashes(Map<String, String> hashByName) {
    Map<String, String> nameByHash = new HashMap<>();
    hashByName.forEach((name, hash) -> nameByHash.putIfAbsent(hash, name));
    Set<String> intact = new HashSet<>();
    hashByName.forEach(
        (name, expected) ->
            examine(
                name,
                () -> {
                  String hash = files.sha256(name);
                  if (!hash.equals(expected)) {
                    throw Require.invalid(
                        nameByHash.containsKey(hash)
                            ? "swapped, and holds what was signed as " + nameByHash.get(hash)
                            : changed(name));
                  }
                  intact.add(name);
                }));
    findings.checked(
        hashByName.size() == 1
            ? "the hash of 1 file"
            : "the hashes of " + hashByName.size() + " files");
    return intact;
  }

  /** Refuses an object that is not the expected one, naming the fields that differ. */
  static void requireSame(JsonObject found, JsonObject expected, String source) {
    Set<String> names = found.toBuilder().putAll(expected).build().names();
    String differing =
        names.stream()
            .filter(name -> !field(found, name).equals(field(expected, name)))
            .map(Text::quote)
            .collect(Collectors.joining(", "));
    Require.that(differing.isEmpty(), "differs from " + source + " in " + differing);
  }

  // A null and an absent field are not the same.
  private static List<Object> field(JsonObject json, String name) {
    return List.of(json.names().contains(name), Optional.ofNullable(json.value(name)));
  }

  private String changed(String name) {
    String start = new String(files.start(name, SNIFFED_BYTES), ISO_8859_1);
    boolean resaved =
        !name.endsWith(".png") && (start.startsWith(UTF_8_BOM) || start.contains("\r\n"));
    return resaved
        ? "changed, and now has CRLF line endings or a byte order mark, as if an editor or Git"
            + " had rewritten it"
        : "changed";
  }

  private void checkSourceKey() {
    String key = new String(files.bytes(OutputFolder.SOURCE_KEY), UTF_8).replace("\ufeff", "");
    Require.that(key.strip().equals(signed.signer().hex()), "not the key that signed");
  }

  private void listStrangers() {
    files.names().stream()
        .filter(name -> !examined.contains(name))
        .forEach(name -> findings.unchecked(Text.quote(name) + ": the receipt does not cover it"));
  }
}
