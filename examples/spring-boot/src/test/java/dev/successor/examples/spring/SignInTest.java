package dev.successor.examples.spring;

import static dev.successor.junit.PageAssert.assertThat;
import static org.springframework.boot.test.context.SpringBootTest.WebEnvironment.RANDOM_PORT;

import dev.successor.junit.SuccessorExtension;
import dev.successor.junit.TestPage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;

@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_COMPUTER_IMAGE",
    matches = ".+",
    disabledReason = "SUCCESSOR_COMPUTER_IMAGE names no image; scripts/test provides one")
@SpringBootTest(webEnvironment = RANDOM_PORT)
class SignInTest {
  @LocalServerPort int port;

  @RegisterExtension
  final SuccessorExtension successor =
      SuccessorExtension.inContainer().withApp(() -> port).withSecret("pin", "north-star");

  @Test
  void signsIn(TestPage page) {
    page.fill("Username", "pilot").fill("Password", "{{secret:pin}}").click("button", "Sign in");
    assertThat(page).shows("Welcome, pilot");
  }
}
