package dev.successor.docker;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.successor.internal.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A context of the docker command. docker-java can read these too, but fails on an empty {@code
 * config.json}, and takes a context that it cannot find to mean the default socket.
 *
 * @param certificates the folder of its TLS files, if it has any
 */
record DockerContext(String host, Optional<Path> certificates) {
  /** Returns the folder of the docker command's settings. */
  static Path folder() {
    return setting("DOCKER_CONFIG")
        .map(Path::of)
        .orElseGet(() -> Path.of(System.getProperty("user.home"), ".docker"));
  }

  /** Returns the context in use, unless that is the default. */
  static Optional<DockerContext> current() throws IOException {
    Path folder = folder();
    Optional<String> named = setting("DOCKER_CONTEXT");
    String name =
        named.isPresent()
            ? named.get()
            : read(folder.resolve("config.json")).path("currentContext").asText("");
    if (name.isEmpty() || name.equals("default")) {
      return Optional.empty();
    }
    String id = Sha256.of(name);
    JsonNode host =
        read(folder.resolve("contexts/meta/" + id + "/meta.json")).at("/Endpoints/docker/Host");
    if (!host.isTextual()) {
      throw new IOException("there is no context named " + name);
    }
    Path tls = folder.resolve("contexts/tls/" + id + "/docker");
    return Optional.of(new DockerContext(host.asText(), Optional.of(tls).filter(Files::exists)));
  }

  private static JsonNode read(Path file) throws IOException {
    try {
      return Files.isRegularFile(file)
          ? new ObjectMapper().readTree(file.toFile())
          : MissingNode.getInstance();
    } catch (JsonProcessingException e) {
      // The parser's message quotes the file, which holds the passwords of registries.
      throw new IOException(file + " is not valid JSON");
    }
  }

  private static Optional<String> setting(String name) {
    return Optional.ofNullable(System.getProperty(name, System.getenv(name)))
        .filter(value -> !value.isBlank());
  }
}
