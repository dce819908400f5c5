package dev.successor.provider;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** How the requests of one exchange say who sends them. */
@FunctionalInterface
interface Credentials {
  String AUTHORIZATION = "authorization";

  /** The headers for one request, and what must therefore be kept out of messages about it. */
  record Proof(Map<String, String> headers, Keys keys) {
    static final Proof NONE = new Proof(Map.of(), Keys.NONE);

    static Proof of(ApiKey key, String header) {
      String value = (header.equals(AUTHORIZATION) ? "Bearer " : "") + key.expose();
      return new Proof(Map.of(header, value), Keys.NONE.and(key));
    }

    @Override
    public String toString() {
      return headers.keySet().toString();
    }
  }

  /** A request before it is signed. */
  record Unsigned(URI url, Map<String, String> headers, List<byte[]> parts)
      implements RequestSigner.Request {
    @Override
    public String method() {
      return "POST";
    }

    long length() {
      return parts.stream().mapToLong(part -> part.length).sum();
    }

    @Override
    public byte[] body() {
      ByteBuffer body = ByteBuffer.allocate(Math.toIntExact(length()));
      parts.forEach(body::put);
      return body.array();
    }
  }

  /** Returns the proof for a request. It may run the host's code, and throw whatever that does. */
  Proof prove(Unsigned request) throws Exception;

  static Credentials key(Optional<ApiKey> key, String header) {
    return request -> key.map(it -> Proof.of(it, header)).orElse(Proof.NONE);
  }

  static Credentials tokens(Supplier<String> tokens) {
    requireNonNull(tokens, "tokens");
    return request -> Proof.of(ApiKey.of(tokens.get(), "the host's token"), AUTHORIZATION);
  }

  static Credentials signer(RequestSigner signer) {
    requireNonNull(signer, "signer");
    return request -> {
      Map<String, String> added = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      added.putAll(signer.sign(request));
      request.headers().keySet().forEach(added::remove);
      added.remove("host");
      added.remove("content-length");
      added.keySet().forEach(Exchange::requireHeaderName);
      return new Proof(added, new Keys(added.values().stream().map(ApiKey::signature).toList()));
    };
  }
}
