package dev.successor.kubernetes;

import static dev.successor.kubernetes.Trial.assertFails;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a webhook may and may not do to a pod. {@code C} stands for the container. */
class InspectionTest {
  private static final String DIGEST = "@sha256:" + "a".repeat(64);
  private static final JsonObject REQUEST =
      PodSpec.of("browsers", "registry.test/computer" + DIGEST).request("pod", Duration.ofHours(1));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /spec/hostNetwork                          | true                  | spec.hostNetwork was added
          /spec/shareProcessNamespace                | true                  | shareProcessNamespace
          /spec/aFieldOfALaterRelease                | {}                    | aFieldOfALaterRelease
          /spec/initContainers                       | [{"name":"mesh"}]     | added as "mesh"
          /spec/ephemeralContainers                  | [{"name":"debug"}]    | ephemeralContainers
          /spec/runtimeClassName                     | "other"               | runtimeClassName
          /spec/automountServiceAccountToken         | true                  | is true but must be false
          /spec/activeDeadlineSeconds                |                       | is missing but must be 3600
          /spec/restartPolicy                        | "Always"              | restartPolicy
          /spec/volumes/2                            | {"name":"token"}      | volumes[2] was added
          /spec/volumes/0/emptyDir/medium            |                       | medium is missing
          /spec/securityContext/runAsUser            | 0                     | runAsUser
          /spec/securityContext/seccompProfile/type  | "Unconfined"          | Unconfined
          /spec/nodeSelector                         | {}                    | kubernetes.io/os
          /metadata/labels                           | {"team":"a"}          | managed-by
          C/image                                    | "computer:latest"     | image is
          C/command/2                                | "sleep"               | command[2]
          C/env/2                                    | {"name":"PERL5OPT"}   | PERL5OPT
          C/env/1/value                              | "00"                  | env[1].value
          C/lifecycle                                | {"postStart":{}}      | lifecycle
          C/stdin                                    | true                  | stdin
          C/resources/limits/memory                  | "2Gi"                 | limits.memory
          C/resources/limits/example.test~1gpu       | "1"                   | example.test/gpu
          C/securityContext/readOnlyRootFilesystem   | false                 | readOnlyRootFilesystem
          C/securityContext/capabilities/add         | ["NET_BIND_SERVICE"]  | capabilities.add
          C/securityContext/appArmorProfile          | {"type":"Unconfined"} | appArmorProfile
          """)
  void refuses(String pointer, String value, String named) throws IOException {
    JsonNode admitted = changed(pointer, value);

    assertFails(ErrorCode.ISOLATION_FAILED, () -> Inspection.require(REQUEST, admitted))
        .contains(named);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /metadata/annotations                | {"owner":"ops"}
          /metadata/labels/team                | "ops"
          /spec/nodeSelector/pool              | "browsers"
          /spec/tolerations/0                  | {"key":"spot"}
          /spec/imagePullSecrets/0             | {"name":"registry"}
          /spec/priorityClassName              | "low"
          C/imagePullPolicy                    | "Always"
          C/resources/limits/memory            | "1Gi"
          C/resources/limits/cpu               | "1"
          C/resources/limits/ephemeral-storage | "1Gi"
          C/resources/requests/cpu             | "250m"
          """)
  void accepts(String pointer, String value) throws IOException {
    JsonNode admitted = changed(pointer, value);

    assertThatCode(() -> Inspection.require(REQUEST, admitted)).doesNotThrowAnyException();
  }

  @Test
  void imageMayComeFromAMirrorButMustKeepItsDigest() throws IOException {
    Inspection.require(REQUEST, changed("C/image", "\"mirror.test/computer" + DIGEST + '"'));
    JsonNode other = changed("C/image", "\"registry.test/computer@sha256:" + "b".repeat(64) + '"');

    assertFails(ErrorCode.ISOLATION_FAILED, () -> Inspection.require(REQUEST, other));
  }

  @Test
  void valueThatAWebhookAddsToTheEnvironmentIsNotQuoted() throws IOException {
    JsonNode admitted = changed("C/env/2", "{\"name\":\"LICENCE\",\"value\":\"marker-0451\"}");

    assertFails(ErrorCode.ISOLATION_FAILED, () -> Inspection.require(REQUEST, admitted))
        .contains("LICENCE")
        .doesNotContain("marker-0451");
  }

  /** Sets a place in the pod to a value, or removes it if there is none. */
  private static JsonNode changed(String pointer, String value) throws IOException {
    JsonNode pod = ApiServer.parse(REQUEST.toString());
    JsonPointer place = JsonPointer.compile(pointer.replaceFirst("^C", "/spec/containers/0"));
    JsonNode parent = pod.at(place.head());
    int index = place.last().getMatchingIndex();
    if (parent instanceof ArrayNode list) {
      list.remove(index);
      list.insert(index, ApiServer.parse(value));
    } else if (value == null) {
      ((ObjectNode) parent).remove(place.last().getMatchingProperty());
    } else {
      ((ObjectNode) parent).set(place.last().getMatchingProperty(), ApiServer.parse(value));
    }
    return pod;
  }
}
