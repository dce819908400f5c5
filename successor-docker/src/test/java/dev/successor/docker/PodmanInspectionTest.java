package dev.successor.docker;

import static dev.successor.docker.DockerBrowserTest.IMAGE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The account is a double: the request, with the differences that Podman 5.8 was seen to make. */
class PodmanInspectionTest {
  private static final String NO_CAPABILITIES = "{\"BoundingCaps\":null}";

  private JsonNode request;
  private ObjectNode account;

  @BeforeEach
  void answerAsPodman() throws IOException {
    request = EngineClient.parse(ContainerSpec.of(IMAGE).toJson(List.of()).toString());
    ObjectNode config = request.deepCopy();
    ObjectNode host = (ObjectNode) config.remove("HostConfig");
    config.put("Image", "localhost/computer:1").put("StdinOnce", false).remove("NetworkDisabled");
    config.put("AttachStdin", false).put("AttachStdout", false).put("AttachStderr", false);
    config.withObject("/Healthcheck").put("Retries", 3);
    host.put("PidMode", "private").put("UTSMode", "private").putArray("CapDrop").add("CHOWN");
    host.withObject("/Tmpfs").put("/tmp", "rw,nosuid,size=536870912,rprivate,nodev,tmpcopyup");
    account = config.objectNode().put("Image", IMAGE);
    account.set("Config", config);
    account.set("HostConfig", host);
  }

  @Test
  void otherWordsForTheSameContainerAreNoFault() throws IOException {
    assertThat(faults(NO_CAPABILITIES)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"BoundingCaps\":[\"CAP_NET_RAW\"]}", "{}"})
  void capabilitiesMustBeShownToBeNone(String ownAccount) throws IOException {
    assertThat(faults(ownAccount)).singleElement().asString().contains("BoundingCaps");
  }

  @ParameterizedTest
  @CsvSource({
    "/Image, sha256:other",
    "/HostConfig/PidMode, host",
    "/HostConfig/UTSMode, host",
    "/HostConfig/NetworkMode, bridge",
    "/HostConfig/Tmpfs, none"
  })
  void realDifferenceIsStillAFault(String field, String value) throws IOException {
    JsonPointer pointer = JsonPointer.compile(field);
    String name = pointer.last().getMatchingProperty();
    ObjectNode parent = (ObjectNode) account.at(pointer.head());
    if (parent.path(name).isObject()) {
      parent.withObjectProperty(name).put("/etc", value);
    } else {
      parent.put(name, value);
    }

    assertThat(faults(NO_CAPABILITIES)).singleElement().asString().contains(name);
  }

  @Test
  void runtimeIsTheOneThatPodmansOwnAccountNames() throws IOException {
    request.withObject("/HostConfig").put("Runtime", "runsc");
    account.withObject("/HostConfig").put("Runtime", "oci");
    String ownAccount = "{\"BoundingCaps\":null,\"OCIRuntime\":\"%s\"}";

    assertThat(faults(ownAccount.formatted("runsc"))).isEmpty();
    assertThat(faults(ownAccount.formatted("runc"))).singleElement().asString().contains("Runtime");
  }

  private List<String> faults(String ownAccount) throws IOException {
    return PodmanInspection.faults(request, account, EngineClient.parse(ownAccount), IMAGE);
  }
}
