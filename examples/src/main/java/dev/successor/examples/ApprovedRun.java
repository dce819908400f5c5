package dev.successor.examples;

import dev.successor.Prepared;
import dev.successor.Successor;
import dev.successor.api.Outcome;
import dev.successor.api.Permit;
import dev.successor.api.Task;
import dev.successor.docker.DockerBrowser;
import dev.successor.spi.ComputerSupplier;
import java.nio.file.Path;
import java.util.function.Function;

/** Lets a model do a task that someone has approved. */
final class ApprovedRun {
  private ApprovedRun() {}

  static Outcome run(
      Path folder,
      String imageId,
      ComputerSupplier model,
      Task task,
      Function<Prepared, Permit> approver) {
    try (var successor =
        Successor.builder()
            .home(folder.resolve("operator"))
            .actuator(DockerBrowser.image(imageId))
            .supplier(model) // such as ResponsesSupplier.model("gpt-6.1-sol")
            .build()) {
      Prepared prepared = successor.prepare(task); // calls no model, starts no container
      Permit permit = approver.apply(prepared); // any change to the run would void it
      return successor.run(prepared, permit, folder.resolve("result"));
    }
  }
}
