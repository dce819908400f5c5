package dev.successor.examples.spring;

import static dev.successor.junit.OutcomeAssert.assertThat;
import static org.springframework.boot.test.context.SpringBootTest.WebEnvironment.RANDOM_PORT;

import dev.successor.junit.SuccessorExtension;
import dev.successor.junit.TestHost;
import dev.successor.testkit.ScriptedSupplier;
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
  void signsIn(TestHost host) {
    var form = ScriptedSupplier.builder().fill("Username", "pilot");
    var steps = form.fill("Password", "{{secret:pin}}").click("Sign in").done("Signed in.");
    assertThat(host.run("Sign in.", steps)).shows("Welcome, pilot");
  }
}
