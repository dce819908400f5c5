package dev.successor.checks;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A host's framework chooses its Jackson, so the libraries use nothing that the oldest lacks. */
class OldestJacksonTest {
  private static final Path JARS = Path.of("target/oldest-jackson");
  private static final Pattern OF_JACKSON =
      Pattern.compile("com\\.fasterxml\\.jackson\\.(core|databind)\\..*");

  @Test
  void everyMemberThatALibraryUsesIsInIt() throws IOException {
    List<Path> classes =
        Library.all().stream()
            .map(library -> library.classes().toAbsolutePath().normalize())
            .toList();
    List<JavaAccess<?>> uses =
        new ClassFileImporter()
            .importPaths(classes).stream()
                .flatMap(type -> type.getAccessesFromSelf().stream())
                .filter(use -> OF_JACKSON.matcher(use.getTargetOwner().getName()).matches())
                .toList();

    try (var oldest = new URLClassLoader(jars(), ClassLoader.getPlatformClassLoader())) {
      assertThat(uses)
          .isNotEmpty()
          .filteredOn(use -> !isIn(oldest, use))
          .extracting(JavaAccess::getDescription)
          .isEmpty();
    }
  }

  private static boolean isIn(ClassLoader jackson, JavaAccess<?> use) {
    Class<?> owner;
    try {
      owner = jackson.loadClass(use.getTargetOwner().getName());
    } catch (ClassNotFoundException e) {
      return false;
    }
    String wanted = use.getTarget().getFullName().substring(owner.getName().length() + 1);
    return Stream.<Member[]>of(
            owner.getMethods(), owner.getDeclaredConstructors(), owner.getFields())
        .flatMap(Stream::of)
        .map(OldestJacksonTest::signature)
        .anyMatch(wanted::equals);
  }

  private static String signature(Member member) {
    if (member instanceof Field) {
      return member.getName();
    }
    String name = member instanceof Constructor ? "<init>" : member.getName();
    return Stream.of(((Executable) member).getParameterTypes())
        .map(Class::getName)
        .collect(Collectors.joining(", ", name + "(", ")"));
  }

  private static URL[] jars() throws IOException {
    List<URL> jars = new ArrayList<>();
    try (Stream<Path> files = Files.list(JARS)) {
      for (Path jar : files.toList()) {
        jars.add(jar.toUri().toURL());
      }
    }
    return jars.toArray(URL[]::new);
  }
}
