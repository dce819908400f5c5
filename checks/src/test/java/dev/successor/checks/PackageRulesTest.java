package dev.successor.checks;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How packages are named and who uses which, read from the compiled classes. */
class PackageRulesTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importPaths(
              Stream.concat(Library.all().stream(), Stream.of(new Library(Library.CLI)))
                  .map(library -> library.classes().toAbsolutePath().normalize())
                  .toList());

  @Test
  void packagesFormNoCycle() {
    slices()
        .matching("dev.(**)")
        .should()
        .beFreeOfCycles()
        // This is the unexported half of dev.successor.api: its checks throw that one's exception.
        .ignoreDependency(
            resideInAPackage("dev.successor.internal"),
            belongToAnyOf(SuccessorException.class, ErrorCode.class, JsonObject.class))
        .check(CLASSES);
  }

  @Test
  void packagesAndClassesAreNamedForAFeature() {
    noClasses()
        .should()
        .resideInAnyPackage("..util..", "..utils..", "..impl..", "..model..", "..common..")
        .orShould()
        .haveNameMatching(".*(Utils?|Impl|Helpers?)")
        .check(CLASSES);
  }

  /** So a new kind of effect cannot be reserved, or said to have ended, by any other way. */
  @Test
  void onlyTheGateRecordsTheStepsOfAnEffect() {
    methods()
        .that()
        .haveName("appendStep")
        .should()
        .onlyBeCalled()
        .byClassesThat()
        .haveNameMatching("dev.successor.core.run.(EffectGate.*|AuthorityClient)")
        .check(CLASSES);
  }

  /** The command is no module, so nothing else would stop it. */
  @Test
  void commandLineUsesOnlyWhatAnyHostCan() {
    String[] open =
        Stream.concat(
                Library.all().stream().flatMap(library -> library.exportedPackages().stream()),
                Stream.of("dev.successor.cli.."))
            .toArray(String[]::new);

    noClasses()
        .that()
        .resideInAPackage("dev.successor.cli..")
        .should()
        .dependOnClassesThat(resideInAPackage("dev.successor..").and(resideOutsideOfPackages(open)))
        .check(CLASSES);
  }
}
