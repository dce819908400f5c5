package dev.successor.docker;

import dev.successor.api.SuccessorException;
import dev.successor.spi.Computer;
import dev.successor.spi.ComputerHandle;
import java.io.IOException;
import java.util.List;

/** A host program, for tests that need a JVM of their own. */
final class HostProcess {
  private HostProcess() {}

  /** Prints an identity. */
  static final class Identify {
    public static void main(String[] arguments) {
      System.out.println(DockerBrowser.image(arguments[0]).withRuntime("runsc").identity().image());
    }
  }

  /** Prints the engine that the environment names, without calling it. */
  static final class Resolve {
    public static void main(String[] arguments) {
      try {
        System.out.println(EngineAddress.resolve(arguments.length == 0 ? null : arguments[0]));
      } catch (SuccessorException e) {
        System.out.println(e.code() + " " + e.getMessage());
      }
    }
  }

  /** Prints a container's name, and launches it on an engine under a label. */
  static final class Launch {
    public static void main(String[] arguments) throws InterruptedException {
      var engine = new Engine(EngineAddress.resolve(arguments[1]), Engine.LIMIT, arguments[2]);
      ContainerSpec spec = ContainerSpec.of(arguments[0]);
      ComputerHandle handle = engine.allocate(spec);
      System.out.println(handle.name());
      engine.launch(handle, spec, List.of()).close();
    }
  }

  /** Prints its module and its computer's name, and holds the computer until stdin ends. */
  static final class Hold {
    public static void main(String[] arguments) throws InterruptedException, IOException {
      DockerBrowser browser = DockerBrowser.image(arguments[0]);
      ComputerHandle handle = browser.allocate();
      try (Computer computer = browser.open(handle, Requests.page("<p>Held"))) {
        computer.start();
        System.out.println(DockerBrowser.class.getModule());
        System.out.println(handle.name());
        System.in.readAllBytes();
      } finally {
        browser.ensureGone(handle);
      }
    }
  }
}
