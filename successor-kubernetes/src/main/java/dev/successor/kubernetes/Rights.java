package dev.successor.kubernetes;

import dev.successor.api.ErrorCode;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Asks a cluster for the rights that a run needs, so that no pod starts that cannot be removed. */
final class Rights {
  private static final String REVIEWS = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews";
  private static final List<Right> NEEDED =
      List.of(
          new Right("get", "namespaces", ""),
          new Right("create", "pods", ""),
          new Right("get", "pods", ""),
          new Right("watch", "pods", ""),
          new Right("delete", "pods", ""),
          new Right("get", "pods", "exec"),
          new Right("create", "pods", "exec"));

  private record Right(String verb, String resource, String subresource) {
    JsonObject review(String namespace) {
      JsonObject attributes =
          JsonObject.builder()
              .put("namespace", namespace)
              .put("verb", verb)
              .put("resource", resource)
              .put("subresource", subresource)
              .put("name", resource.equals("namespaces") ? namespace : "")
              .build();
      return JsonObject.builder()
          .put("spec", JsonObject.builder().put("resourceAttributes", attributes).build())
          .build();
    }

    @Override
    public String toString() {
      return verb + " " + resource + (subresource.isEmpty() ? "" : "/" + subresource);
    }
  }

  private Rights() {}

  /** Refuses credentials that lack a right, and names all that they lack. */
  static void require(ApiServer api, String namespace, Deadline deadline) throws IOException {
    List<String> missing = new ArrayList<>();
    for (Right right : NEEDED) {
      var review = api.post(REVIEWS, right.review(namespace), deadline).json();
      if (!review.at("/status/allowed").asBoolean()) {
        missing.add(right.toString());
      }
    }
    if (!missing.isEmpty()) {
      throw new SuccessorException(
          ErrorCode.COMPUTER_UNAVAILABLE,
          "rights are missing in namespace %s of %s: %s. Bind the role in deploy/kubernetes"
              .formatted(namespace, api, String.join(", ", missing)));
    }
  }
}
