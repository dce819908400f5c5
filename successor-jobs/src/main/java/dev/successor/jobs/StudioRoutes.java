package dev.successor.jobs;

import dev.successor.api.JsonObject;
import dev.successor.api.Permit;
import dev.successor.jobs.format.Input;
import dev.successor.jobs.format.Resources;
import dev.successor.jobs.spec.Spec;
import dev.successor.jobs.studio.LoopbackServer;
import dev.successor.jobs.studio.Request;
import dev.successor.jobs.studio.Response;
import dev.successor.jobs.studio.Route;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The studio's files, and its API as calls of {@link Jobs}. */
final class StudioRoutes {
  private static final String API = "/api/supplier-browser/";
  private static final String CONFIRM = "confirm";
  private static final List<String> MODULES =
      List.of(
          "api",
          "dom",
          "forms",
          "place",
          "state",
          "poll",
          "page",
          "views",
          "tables",
          "attempts",
          "words",
          "en",
          "fr",
          "fr-causes");

  private final Jobs jobs;
  private final Supplier<String> identity;
  private final Starts starts = new Starts();
  private final Map<String, Route> routes = new HashMap<>();

  private StudioRoutes(Jobs jobs, Supplier<String> identity) {
    this.jobs = jobs;
    this.identity = identity;
  }

  /** Returns the routes by path. Each action must name the journal that has this identity. */
  static Map<String, Route> of(Jobs jobs, Supplier<String> identity) {
    var studio = new StudioRoutes(jobs, identity);
    studio.addFiles();
    studio.addApi();
    return studio.routes;
  }

  private void addFiles() {
    file("", "text/html", "studio.html");
    file(".css", "text/css", "studio.css");
    file(".js", "text/javascript", "studio.js");
    for (String module : MODULES) {
      file("/" + module + ".js", "text/javascript", module + ".js");
    }
  }

  private void addApi() {
    routes.put(API + "status", Route.report(this::status));
    action("preview", body -> Spec.in(body).summary(), "spec_base64");
    action("admit", this::admit, "spec_base64", "job_id", "worker", "assignment_tx", CONFIRM);
    action("show", this::show, "binding", "revision");
    action("screenshot", this::screenshot, "binding", "revision", "index");
    action("prepare", this::prepare, "binding");
    action("execute", this::execute, "binding", "permit", CONFIRM);
    action("stop", this::stop, "binding", "keep_result", CONFIRM);
    action("recover", body -> jobs.recover(binding(body)).toJson(), "binding", CONFIRM);
    action("reconcile", this::reconcile, "binding", "revision", "note", CONFIRM);
    action(
        "review", this::review, "binding", "revision", "result_hash", "approve", "note", CONFIRM);
    action("export", body -> jobs.export(binding(body)).toJson(), "binding");
  }

  private JsonObject status() {
    JsonObject status = jobs.status();
    return status.toBuilder()
        .put("records", status.objects("records").stream().map(starts::addTo).toList())
        .build();
  }

  private JsonObject show(JsonObject body) {
    return body.has("revision")
        ? jobs.show(binding(body), body.integer("revision")).toJson()
        : starts.addTo(jobs.show(binding(body)).toJson());
  }

  private JsonObject prepare(JsonObject body) {
    starts.forgetRefusal(jobs.show(binding(body)).id());
    return jobs.prepare(binding(body)).toJson();
  }

  private JsonObject stop(JsonObject body) {
    return jobs.stop(binding(body), body.has("keep_result") && body.bool("keep_result")).toJson();
  }

  private JsonObject admit(JsonObject body) {
    return jobs.admit(
            Input.base64(body, "spec_base64"),
            body.string("job_id"),
            body.string("worker"),
            body.string("assignment_tx"))
        .toJson();
  }

  private JsonObject screenshot(JsonObject body) {
    int index = body.integer("index", 0, 100);
    byte[] png =
        body.has("revision")
            ? jobs.screenshot(binding(body), body.integer("revision"), index)
            : jobs.screenshot(binding(body), index);
    return JsonObject.builder().put("png_base64", Base64.getEncoder().encodeToString(png)).build();
  }

  private JsonObject execute(JsonObject body) {
    Permit permit = Permit.parse(body.string("permit"));
    Binding admitted = jobs.show(binding(body));
    return starts.track(admitted, () -> jobs.execute(admitted.id(), permit)).toJson();
  }

  private JsonObject reconcile(JsonObject body) {
    return jobs.reconcile(binding(body), body.integer("revision"), body.string("note")).toJson();
  }

  private JsonObject review(JsonObject body) {
    long revision = body.integer("revision");
    String resultHash = body.string("result_hash");
    Binding reviewed =
        body.bool("approve")
            ? jobs.approve(binding(body), revision, resultHash, body.string("note"))
            : jobs.reject(binding(body), revision, resultHash, body.string("note"));
    return reviewed.toJson();
  }

  private static String binding(JsonObject body) {
    return body.string("binding");
  }

  private void action(String name, UnaryOperator<JsonObject> call, String... fields) {
    routes.put(API + name, Route.action(request -> perform(request, call, List.of(fields))));
  }

  private Response perform(Request request, UnaryOperator<JsonObject> call, List<String> fields) {
    // A page that stayed open while another home took over the port must not act on that home.
    if (!LoopbackServer.only(request.headers(), "X-AGIALPHA-Journal").equals(identity.get())) {
      return Response.stranger(409, "X-AGIALPHA-Journal is not this journal's identity");
    }
    JsonObject body = request.body();
    body.requireOnly(fields);
    Input.require(!fields.contains(CONFIRM) || body.bool(CONFIRM), "confirm must be true");
    return Response.json(200, call.apply(body));
  }

  private void file(String suffix, String mediaType, String name) {
    routes.put(
        LoopbackServer.PAGE + suffix, Route.file(mediaType, Resources.text(Route.class, name)));
  }
}
