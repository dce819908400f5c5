package dev.successor.bench;

import dev.successor.RunOptions;
import dev.successor.Session;
import dev.successor.Successor;
import dev.successor.api.Site;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A real JupyterLab on a loopback port. */
final class JupyterServer implements AutoCloseable {
  static final String ORIGIN = "https://lab.test";

  private static final String TOKEN = UUID.randomUUID().toString();
  private static final Pattern ADDRESS = Pattern.compile("http://127\\.0\\.0\\.1:[1-9]\\d*+(?=/)");

  private final Process process;
  private final URI address;

  JupyterServer(Rig rig) throws IOException, InterruptedException {
    Path folder = Files.createDirectory(rig.newPath());
    Path log = folder.resolve("log");
    var command = new ProcessBuilder("scripts/jupyterlab", folder.toString());
    command.environment().put("JUPYTER_TOKEN", TOKEN);
    process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    address = awaitAddress(process, log);
  }

  URI address() {
    return address;
  }

  /** Returns the path of a workspace that has nothing open. */
  static String newWorkspace() {
    return "/lab/workspaces/" + UUID.randomUUID() + "?token=" + TOKEN;
  }

  /** Opens a new browser that can reach this server and has yet to ask it for anything. */
  Session open(Rig rig, Successor successor) {
    RunOptions options = Rig.options().site(Site.server(ORIGIN, address)).build();
    return successor.openUnattended(
        successor.prepare(Rig.task(BenchPage.FORM), options), rig.newPath());
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }

  private static URI awaitAddress(Process jupyter, Path log)
      throws IOException, InterruptedException {
    while (true) {
      String said = Files.readString(log);
      Matcher address = ADDRESS.matcher(said);
      if (address.find()) {
        return URI.create(address.group());
      }
      Rig.check(jupyter.isAlive(), "JupyterLab did not start: " + said);
      Thread.sleep(100);
    }
  }
}
