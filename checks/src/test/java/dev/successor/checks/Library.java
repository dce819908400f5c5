package dev.successor.checks;

import static java.util.Comparator.comparing;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One of the modules that hosts depend on, read from what the build has compiled. */
record Library(String artifact) {
  static final String CLI = "successor-cli";

  static List<Library> all() {
    return Pom.ROOT.select("modules/module").stream()
        .filter(module -> module.startsWith("successor-") && !module.equals(CLI))
        .map(Library::new)
        .toList();
  }

  Path folder() {
    return Pom.ROOT.folder().resolve(artifact);
  }

  Path classes() {
    return folder().resolve("target/classes");
  }

  ModuleDescriptor descriptor() {
    try (InputStream in = Files.newInputStream(classes().resolve("module-info.class"))) {
      return ModuleDescriptor.read(in);
    } catch (IOException e) {
      throw notBuilt(e);
    }
  }

  /** Returns the packages that are exported to everyone. */
  List<String> exportedPackages() {
    return descriptor().exports().stream()
        .filter(export -> !export.isQualified())
        .map(ModuleDescriptor.Exports::source)
        .sorted()
        .toList();
  }

  /** Returns the types that a host can name, nested ones included. */
  List<Class<?>> exportedTypes() {
    return exportedPackages().stream()
        .flatMap(name -> sourcesOf(name).stream().map(source -> name + "." + stem(source)))
        .filter(name -> !name.endsWith("package-info"))
        .map(this::load)
        .flatMap(Signatures::visibleTypes)
        .sorted(comparing(Class::getName))
        .toList();
  }

  List<Path> sourcesOf(String packageName) {
    Path sources = folder().resolve("src/main/java").resolve(packageName.replace('.', '/'));
    try (Stream<Path> files = Files.list(sources)) {
      return files.filter(file -> file.toString().endsWith(".java")).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String stem(Path source) {
    return source.getFileName().toString().replace(".java", "");
  }

  private Class<?> load(String name) {
    try {
      return Class.forName(name, false, Library.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw notBuilt(e);
    }
  }

  private AssertionError notBuilt(Exception cause) {
    return new AssertionError(
        artifact + " needs a module-info.java, and checks/pom.xml must depend on it", cause);
  }

  @Override
  public String toString() {
    return artifact;
  }
}
