package dev.successor.jobs;

import dev.successor.Successor;
import dev.successor.api.JsonObject;
import dev.successor.api.Progress;
import dev.successor.jobs.chain.StubMarket;
import dev.successor.testkit.ScriptedProvider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** A home with the real journal and key, and doubles for the chain, the model and the container. */
final class Office implements AutoCloseable {
  static final String MARKET = "jobs-v0-profile.json";
  static final String EXECUTOR = "supplier-browser-profile.json";

  final Path home;
  final StubMarket market = new StubMarket();
  final StillComputer computer = new StillComputer();
  final Successor successor;
  final Jobs jobs;
  ScriptedProvider model;

  Office(Path home) {
    this.home = home;
    successor = Successor.builder().home(home).actuator(computer).build();
    jobs = new Jobs(successor, image -> computer);
    install(MARKET, market.profile());
    ScriptedProvider.Builder script = ScriptedProvider.builder();
    for (int attempt = 0; attempt < 20; attempt++) {
      script.done("The comparison is right.");
    }
    script(script);
  }

  void script(ScriptedProvider.Builder script) {
    if (model != null) {
      model.close();
    }
    model = script.start();
    install(EXECUTOR, executor());
  }

  JsonObject executor() {
    return Samples.json(
        """
        {"schema": "agialpha.supplier-browser-profile.v1", "scope": "synthetic-laboratory",
         "image": "%s", "provider": "responses", "model": "scripted", "base_url": "%s",
         "key_env": "SUCCESSOR_TEST_NO_KEY"}
        """
            .formatted(StillComputer.IMAGE, model.baseUrl()));
  }

  void install(String file, Object content) {
    try {
      Files.writeString(home.resolve(file), content.toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Binding admit() {
    return jobs.admit(
        Samples.SPEC.bytes(), StubMarket.JOB, StubMarket.WORKER, StubMarket.TRANSACTION);
  }

  Binding execute() {
    return execute(Progress.Kind.ENDED, id -> {});
  }

  /** Executes, and does something with the binding whenever the run reaches a step. */
  Binding execute(Progress.Kind step, Consumer<String> meddling) {
    String id = admit().id();
    return jobs.execute(
        id,
        jobs.prepare(id).permit(),
        progress -> {
          if (progress.kind() == step) {
            meddling.accept(id);
          }
        });
  }

  Binding approve() {
    Binding done = execute();
    return jobs.approve(done.id(), done.revision(), done.resultHash().orElseThrow(), "Checked.");
  }

  @Override
  public void close() {
    successor.close();
    model.close();
    market.close();
  }
}
