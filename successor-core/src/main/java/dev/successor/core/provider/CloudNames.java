package dev.successor.core.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.internal.Require;
import java.net.URLEncoder;

/** Puts a host's names for its models, projects and regions into URLs. */
public final class CloudNames {
  /** Where Google's own tools look for an access token. */
  public static final String VERTEX_TOKEN_VARIABLE = "GOOGLE_OAUTH_ACCESS_TOKEN";

  private CloudNames() {}

  /** Returns the base URL of a project's models in one of Vertex's regions. */
  public static String vertex(String project, String region) {
    String host =
        switch (label("the region", region)) {
          case "global" -> "aiplatform.googleapis.com";
          case "us", "eu" -> "aiplatform." + region + ".rep.googleapis.com";
          default -> region + "-aiplatform.googleapis.com";
        };
    Require.that(
        project.matches("[a-z0-9][a-z0-9.:-]{0,127}"),
        "the project must be a Google Cloud project's ID or number");
    return "https://" + host + "/v1/projects/" + project + "/locations/" + region;
  }

  /** Returns a name that may be one part of a host's name, and so cannot name another host. */
  public static String label(String what, String name) {
    Require.that(
        name.matches("[A-Za-z0-9][A-Za-z0-9-]{0,62}"),
        what + " must be letters, digits and hyphens");
    return name;
  }

  /** Returns a model's name as one segment of a path. Clouds want its colons and at signs plain. */
  public static String segment(String model) {
    Require.that(!model.matches("\\.+"), "the model's name must be more than dots");
    return URLEncoder.encode(model, UTF_8)
        .replace("+", "%20")
        .replace("%3A", ":")
        .replace("%40", "@");
  }
}
