package dev.successor.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The other tests run on the class path, where a split package or a lost module goes unseen. */
class ModulePathTest {
  @Test
  void allLibrariesResolveTogether() {
    ModuleFinder[] path =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getProperty("java.class.path"))
            .map(Path::of)
            .filter(entry -> !entry.toString().contains(Library.CLI))
            .filter(entry -> Files.isRegularFile(entry) || entry.endsWith("classes"))
            .map(ModuleFinder::of)
            .toArray(ModuleFinder[]::new);
    List<String> names = Library.all().stream().map(it -> it.descriptor().name()).toList();

    Configuration resolved =
        Configuration.empty().resolve(ModuleFinder.ofSystem(), ModuleFinder.compose(path), names);

    assertThat(names).allSatisfy(name -> assertThat(resolved.findModule(name)).isPresent());
  }
}
