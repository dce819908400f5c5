package dev.successor;

import java.nio.file.Path;
import java.util.List;

/** Describes a JVM with the tests' class path. */
final class Jvm {
  private Jvm() {}

  static ProcessBuilder running(Class<?> main, Object... arguments) {
    var jvm =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    jvm.command().addAll(List.of("-XX:TieredStopAtLevel=1", "-Dslf4j.internal.verbosity=ERROR"));
    jvm.command().addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    List.of(arguments).forEach(argument -> jvm.command().add(argument.toString()));
    return jvm;
  }
}
