package dev.successor.examples.spring;

import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.Verifier;
import dev.successor.api.Action;
import dev.successor.api.Controls;
import dev.successor.api.InputRights;
import dev.successor.api.Secret;
import dev.successor.api.Site;
import dev.successor.api.Step;
import dev.successor.api.Task;
import dev.successor.docker.DockerBrowser;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.boot.CommandLineRunner;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Profile;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/**
 * Successor within the packaged app: under the profile {@code self-check}, the app signs in to
 * itself from the container, verifies the evidence, and ends.
 */
@Component
@Profile("self-check")
class SelfCheck implements CommandLineRunner {
  private static final String ORIGIN = "https://app.test";

  private final ConfigurableApplicationContext app;

  SelfCheck(ConfigurableApplicationContext app) {
    this.app = app;
  }

  @Override
  public void run(String... args) throws IOException {
    Environment settings = app.getEnvironment();
    String port = settings.getRequiredProperty("local.server.port");
    String user = settings.getRequiredProperty("spring.security.user.name");
    String password = settings.getRequiredProperty("spring.security.user.password");
    Task task =
        Task.web("Sign in.", ORIGIN + "/").rights(InputRights.SYNTHETIC, "Our own app").build();
    RunOptions options =
        RunOptions.builder()
            .site(Site.server(ORIGIN, URI.create("http://127.0.0.1:" + port)))
            .secret(Secret.of("pin", ORIGIN, password))
            .build();
    Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("results")), "try-");
    Path output = folder.resolve("result");

    try (var successor =
            Successor.builder()
                .home(folder.resolve("home"))
                .actuator(DockerBrowser.findOrBuild(System.err::println))
                .build();
        Session session = successor.openUnattended(successor.prepare(task, options), output)) {
      type(session, "Username", user);
      type(session, "Password", "{{secret:pin}}");
      session.act(Action.keypress("ENTER"));
      System.out.println("Page:     " + session.complete("Signed in.").visibleText().orElseThrow());
      Verifier.trusting(successor.publicKey()).verify(output);
      System.out.println("Verified: " + output);
    }
    app.close();
  }

  private static void type(Session session, String field, String text) {
    Controls page = session.controls();
    session.act(page, Step.type(page.named(field).get(0).id(), text));
  }
}
