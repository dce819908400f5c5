package dev.successor.examples.gitea;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.successor.Confirmations.Approval;
import dev.successor.Confirmations.NamedApprover;
import dev.successor.Json;
import dev.successor.Successor;
import dev.successor.Verifier;
import dev.successor.api.JsonObject;
import dev.successor.api.Outcome;
import dev.successor.docker.DockerBrowser;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
@Timeout(180)
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_COMPUTER_IMAGE",
    matches = ".+",
    disabledReason = "SUCCESSOR_COMPUTER_IMAGE names no image; scripts/test provides one")
@EnabledIfEnvironmentVariable(
    named = "SUCCESSOR_GITEA",
    matches = ".+",
    disabledReason = "SUCCESSOR_GITEA is not set; see scripts/applications")
class FileAnIssueTest {
  @TempDir Path folder;
  @TempDir Path data;
  private LocalGitea gitea;
  private Successor successor;

  @BeforeEach
  void start() throws Exception {
    successor =
        Successor.builder()
            .home(folder.resolve("home"))
            .actuator(DockerBrowser.image(System.getenv("SUCCESSOR_COMPUTER_IMAGE")))
            .build();
    gitea = new LocalGitea(Path.of("..", "scripts", "gitea"), data);
  }

  @AfterEach
  void stop() {
    gitea.close();
    successor.close();
  }

  @Test
  void filesTheIssueOnceEachWriteIsApproved() throws Exception {
    List<String> questions = new CopyOnWriteArrayList<>();
    Outcome outcome =
        run(
            (question, effect) -> {
              questions.add(question);
              return Approval.grantedBy("the test");
            });

    JsonObject issue = Json.parse(api("/repos/skipper/harbour/issues/1").body());
    assertThat(issue.string("title")).isEqualTo("The north buoy has moved");
    assertThat(issue.object("user").string("login")).isEqualTo("skipper");
    assertThat(questions)
        .containsExactly(
            "POST https://gitea.test/user/login",
            "POST https://gitea.test/repo/create",
            "POST https://gitea.test/skipper/harbour/issues/new",
            "POST https://gitea.test/-/fetch-redirect");
    assertThat(outcome.isCompleted()).isTrue();
    assertThat(outcome.unknownEffects()).isEmpty();
    assertVerifiesAndHoldsNoPassword();
  }

  @Test
  void stopsWhenTheIssueIsDeclinedAndGiteaNeverGetsIt() throws Exception {
    NamedApprover approver =
        (question, effect) ->
            question.endsWith("/issues/new")
                ? Approval.declinedBy("the test")
                : Approval.grantedBy("the test");

    assertThatIllegalStateException().isThrownBy(() -> run(approver));

    assertThat(api("/repos/skipper/harbour").statusCode()).isEqualTo(200);
    assertThat(api("/repos/skipper/harbour/issues/1").statusCode()).isEqualTo(404);
    assertVerifiesAndHoldsNoPassword();
  }

  private Outcome run(NamedApprover approver) {
    return FileAnIssue.run(
        successor, gitea.url(), gitea.password(), approver, folder.resolve("result"));
  }

  private HttpResponse<byte[]> api(String path) throws IOException, InterruptedException {
    HttpRequest request = HttpRequest.newBuilder(gitea.url().resolve("/api/v1" + path)).build();
    return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofByteArray());
  }

  private void assertVerifiesAndHoldsNoPassword() throws IOException {
    Verifier.trusting(successor.publicKey()).verify(folder.resolve("result"));
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(
              file -> assertThat(file).content(ISO_8859_1).doesNotContain(gitea.password()));
    }
  }
}
