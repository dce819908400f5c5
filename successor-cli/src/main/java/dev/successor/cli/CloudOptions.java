package dev.successor.cli;

import dev.successor.provider.anthropic.AnthropicSupplier;
import dev.successor.provider.gemini.GeminiSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that buy a model from a cloud, and not from its maker. */
final class CloudOptions {
  enum Cloud {
    VERTEX,
    BEDROCK,
    BEDROCK_MANTLE,
    FOUNDRY
  }

  @Option(
      names = "--cloud",
      paramLabel = "CLOUD",
      description =
          "For anthropic: vertex, bedrock, bedrock-mantle or foundry. For gemini: vertex.")
  private @Nullable String cloud;

  @Option(names = "--region", paramLabel = "R", description = "The region, on Bedrock or Vertex.")
  private @Nullable String region;

  @Option(names = "--project", paramLabel = "ID", description = "The project, on Vertex.")
  private @Nullable String project;

  @Option(names = "--resource", paramLabel = "NAME", description = "The resource, on Foundry.")
  private @Nullable String resource;

  boolean isGiven() {
    return cloud != null || region != null || project != null || resource != null;
  }

  AnthropicSupplier claude(String model) {
    if (!isGiven()) {
      return AnthropicSupplier.model(model);
    }
    return switch (chosen()) {
      case VERTEX ->
          AnthropicSupplier.onVertex(
              model, needed("--project", project), needed("--region", region));
      case BEDROCK -> AnthropicSupplier.onBedrock(model, needed("--region", region));
      case BEDROCK_MANTLE -> AnthropicSupplier.onBedrockMantle(model, needed("--region", region));
      case FOUNDRY -> AnthropicSupplier.onFoundry(model, needed("--resource", resource));
    };
  }

  GeminiSupplier gemini(String model) {
    if (!isGiven()) {
      return GeminiSupplier.model(model);
    }
    if (chosen() != Cloud.VERTEX) {
      throw Invocation.invalid("the only --cloud for gemini is vertex");
    }
    return GeminiSupplier.onVertex(model, needed("--project", project), needed("--region", region));
  }

  private Cloud chosen() {
    if (cloud == null) {
      throw Invocation.invalid("--region, --project and --resource need --cloud");
    }
    Cloud chosen = Choice.of("--cloud", cloud, Cloud.values());
    boolean stray =
        (project != null && chosen != Cloud.VERTEX)
            || (chosen == Cloud.FOUNDRY ? region : resource) != null;
    if (stray) {
      throw Invocation.invalid(
          "vertex takes --project and --region, bedrock takes --region, and foundry takes --resource");
    }
    return chosen;
  }

  private static String needed(String flag, @Nullable String value) {
    if (value == null) {
      throw Invocation.invalid("this --cloud needs " + flag);
    }
    return value;
  }
}
