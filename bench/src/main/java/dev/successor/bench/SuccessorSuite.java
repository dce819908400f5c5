package dev.successor.bench;

import static dev.successor.junit.PageAssert.assertThat;

import dev.successor.junit.SuccessorExtension;
import dev.successor.junit.TestPage;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The guide's test, with a new container each time. */
final class SuccessorSuite {
  @AutoClose static final SignInApp APP = new SignInApp();

  @RegisterExtension
  final SuccessorExtension successor =
      SuccessorExtension.inContainer()
          .withApp(APP::port)
          .withSecret("password", SignInApp.PASSWORD)
          .withReportsIn(Path.of("bench", "target", "successor-reports"));

  @RepeatedTest(Suite.TESTS)
  void signsIn(TestPage page) {
    page.fill("Username", "pilot").fill("Password", "{{secret:password}}");
    page.click("button", "Sign in");
    assertThat(page).shows("Welcome, pilot");
  }
}
