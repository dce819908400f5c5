package dev.successor.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class JavaListingTest {
  public abstract static class Ferry<T extends Duration> implements Supplier<String> {
    public static final int SEATS = 120;

    protected Ferry(@Nullable String name) {}

    @Override
    public synchronized String get() {
      return "";
    }

    @Deprecated
    protected abstract List<? super Path[]> board(T wait, int... seats) throws IOException;

    abstract URI unseen();

    public enum Deck {
      UPPER {},
      LOWER
    }

    public interface Horn {
      default void sound() {}
    }

    public @interface Route {
      String[] stops() default {"quay"};
    }

    static final class Engine {
      public interface Valve {}
    }
  }

  @Test
  void listsWhatAHostCanSeeAndNothingElse() {
    assertThat(listing(Ferry.class))
        .isEqualTo(
            """
            public abstract static class Ferry<T extends java.time.Duration> \
            implements java.util.function.Supplier<String>
              public static final int SEATS = 120
              protected Ferry(@Nullable String)
              @Deprecated protected abstract java.util.List<? super java.nio.file.Path[]> \
            board(T, int...) throws java.io.IOException
              public String get()
            """);
  }

  @Test
  void showsWhatAnImplementerOrAnAnnotatedTestReliesOn() {
    assertThat(listing(Ferry.Horn.class))
        .isEqualTo("public interface Ferry.Horn\n  public default void sound()\n");
    assertThat(listing(Ferry.Route.class)).contains("String[] stops() default [quay]\n");
    assertThat(listing(Ferry.Deck.class))
        .startsWith("public enum Ferry.Deck\n  public static final Ferry.Deck LOWER\n");
  }

  @Test
  void typeInsideAHiddenOneIsHidden() {
    assertThat(Signatures.visibleTypes(Ferry.class))
        .containsExactlyInAnyOrder(
            Ferry.class, Ferry.Deck.class, Ferry.Horn.class, Ferry.Route.class);
  }

  @Test
  void findsTypesHoweverDeepInAVisibleSignature() {
    assertThat(Signatures.mentionedBy(Ferry.class))
        .contains(Duration.class, Supplier.class, Path.class, IOException.class)
        .doesNotContain(URI.class);
  }

  @Test
  void listsOnlyThePackagesThatAreExportedToEveryone() {
    assertThat(JavaListing.of(new Library("successor-api")))
        .startsWith("module dev.successor.api\n  requires transitive org.jspecify\n")
        .contains("dev.successor.api.Task.Builder\n", "interface dev.successor.spi.Signer\n")
        .doesNotContain("dev.successor.internal");
  }

  private static String listing(Class<?> type) {
    return JavaListing.of(type).replace(JavaListingTest.class.getName() + ".", "");
  }
}
