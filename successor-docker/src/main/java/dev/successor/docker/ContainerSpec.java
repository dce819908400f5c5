package dev.successor.docker;

import dev.successor.api.JsonObject;
import dev.successor.browser.chromium.Chromium;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The container that is asked for, in the Engine API's words. The manifest, the request and the
 * {@link Inspection} all come from here, so a restriction cannot be in one and missing from
 * another.
 *
 * @param runtime null for the engine's default
 * @param memory in bytes
 * @param nanoCpus in billionths of a CPU
 */
record ContainerSpec(String image, @Nullable String runtime, long memory, long nanoCpus) {
  static final long MIB = 1 << 20;
  static final long ONE_CPU = 1_000_000_000;

  // Chromium reads DevTools from descriptor 3 and writes it to 4. Those become the attached stdio.
  private static final List<String> SHELL =
      List.of(
          "/bin/sh",
          "-c",
          // Without a UTF-8 locale, Chromium drops any name of a download that is not ASCII.
          "HOME=/tmp LC_CTYPE=C.UTF-8 exec \"$0\" \"$@\" 3<&0 4>&1 </dev/null >&2");

  static ContainerSpec of(String image) {
    return new ContainerSpec(image, null, 1024 * MIB, ONE_CPU);
  }

  ContainerSpec withRuntime(String runtime) {
    return new ContainerSpec(image, runtime, memory, nanoCpus);
  }

  ContainerSpec withMemory(long memory) {
    return new ContainerSpec(image, runtime, memory, nanoCpus);
  }

  ContainerSpec withNanoCpus(long nanoCpus) {
    return new ContainerSpec(image, runtime, memory, nanoCpus);
  }

  /** Returns the body of the request that creates the container, with Chromium's flags. */
  JsonObject toJson(List<String> flags) {
    return JsonObject.builder()
        .put("Image", image)
        .put(
            "Entrypoint",
            Stream.concat(SHELL.stream(), Chromium.containerCommand().stream()).toList())
        .put("Cmd", flags)
        .put("User", "1000:1000")
        .put("Healthcheck", JsonObject.builder().put("Test", List.of("NONE")).build())
        // Spares the engine a hook that has no network to set up, yet takes half of the start.
        .put("NetworkDisabled", true)
        .put("Tty", false)
        .put("AttachStdin", true)
        .put("AttachStdout", true)
        .put("AttachStderr", true)
        // When this process dies, stdin closes, Chromium exits, and AutoRemove does the rest.
        .put("OpenStdin", true)
        .put("StdinOnce", true)
        .put("HostConfig", hostConfig())
        .build();
  }

  private JsonObject hostConfig() {
    JsonObject.Builder host =
        JsonObject.builder()
            .put("AutoRemove", true)
            .put("Init", true)
            .put("NetworkMode", "none")
            .put("IpcMode", "private")
            .put("ReadonlyRootfs", true)
            .put("Privileged", false)
            .put("PublishAllPorts", false)
            .put("CapDrop", List.of("ALL"))
            .put("SecurityOpt", List.of("no-new-privileges"))
            .put("Memory", memory)
            .put("NanoCpus", nanoCpus)
            .put("PidsLimit", 256)
            .put("ShmSize", 128 * MIB)
            .put("Tmpfs", JsonObject.builder().put("/tmp", "rw,nosuid,size=" + 512 * MIB).build())
            // Any other driver would keep every screenshot on the engine's disk.
            .put("LogConfig", JsonObject.builder().put("Type", "none").build());
    return (runtime == null ? host : host.put("Runtime", runtime)).build();
  }
}
