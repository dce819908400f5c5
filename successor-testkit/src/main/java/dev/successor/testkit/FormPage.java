package dev.successor.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Secret;
import dev.successor.api.Target;
import dev.successor.api.Viewport;
import dev.successor.internal.Sha256;
import dev.successor.spi.ComputerRequest;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An imitation of a form that takes secrets and writes to its own URL. */
final class FormPage implements FakePage {
  private static final String ELSEWHERE = "https://elsewhere.invalid/";
  private static final List<FormControl> FIELDS =
      FormControl.ALL.stream().filter(FormControl::isField).toList();

  private final ComputerRequest request;
  private final Viewport viewport;
  private final FakeNetwork network;
  private final Map<FormControl, String> values = new EnumMap<>(FormControl.class);
  private final List<Note> notes = new ArrayList<>();
  private FormControl focus = FormControl.NOTES;
  private String url;
  private String sentNotes = "";

  FormPage(ComputerRequest request, FakeNetwork network) {
    this.request = request;
    this.network = network;
    viewport = request.task().viewport();
    url = request.task().startUrl().orElseThrow();
  }

  @Override
  public Optional<Target> targetOf(Action action) {
    if (action.type() == Action.Type.TYPE && action.text().contains("\t")) {
      return Optional.of(Target.of(Target.Kind.PASSWORD, focus.role, focus.label, focus.element));
    }
    if (action.type() == Action.Type.TYPE || action.type() == Action.Type.KEYPRESS) {
      return Optional.of(focus.target());
    }
    return action.points().isEmpty() ? Optional.empty() : Optional.of(under(action).target());
  }

  @Override
  public void apply(Action action) throws InterruptedException {
    switch (action.type()) {
      case CLICK -> click(under(action));
      case TYPE -> type(action.text());
      case FILL -> fill(under(action), action.text());
      case NAVIGATE -> navigate(action.url());
      default -> {}
    }
  }

  @Override
  public Observation observe() {
    String text = text();
    String state = url + '\n' + focus + value(FormControl.PASSWORD).length() + text;
    return Observation.builder(BarcodePng.draw(HexFormat.of().parseHex(Sha256.of(state)), viewport))
        .url(url)
        .text(text)
        .notes(takeNotes())
        .settled(network.isIdle())
        .build();
  }

  @Override
  public Controls controls() {
    Controls.Builder controls = Controls.builder(url, viewport);
    for (FormControl shown : FormControl.ALL) {
      Control.Kind kind = shown.isField() ? Control.Kind.TYPE : Control.Kind.CLICK;
      Control.Builder control =
          Control.builder(kind, shown.role, shown.label, shown.bounds(FormControl.ALL, viewport))
              .element(shown.element, "");
      controls.control(
          (shown == FormControl.PASSWORD
                  ? control.state("password", "true")
                  : control.value(value(shown)))
              .build());
    }
    return controls.build();
  }

  @Override
  public String text() {
    return (value(FormControl.NOTES) + "\n" + value(FormControl.COMMENT)).strip();
  }

  @Override
  public Optional<String> textOf(String element) {
    return FormControl.ALL.stream()
        .filter(control -> control.element.equals(element))
        .findFirst()
        .map(
            control ->
                control == FormControl.PASSWORD
                    ? ""
                    : control.isField() ? value(control) : control.label);
  }

  @Override
  public List<Note> leave() throws InterruptedException {
    if (!value(FormControl.NOTES).equals(sentNotes)) {
      send(/* aborted= */ false);
    }
    return takeNotes();
  }

  @Override
  public void close() {
    network.close();
  }

  private void click(FormControl control) throws InterruptedException {
    focus = control;
    switch (control) {
      case SEND -> send(/* aborted= */ false);
      case SEND_AND_ABORT -> send(/* aborted= */ true);
      case DELETE -> network.write("DELETE", url, "", /* aborted= */ false).ifPresent(notes::add);
      case SEND_ELSEWHERE ->
          network.write("POST", ELSEWHERE, "", /* aborted= */ false).ifPresent(notes::add);
      default -> {}
    }
  }

  private void send(boolean aborted) throws InterruptedException {
    String body =
        FIELDS.stream()
            .map(field -> field.label + "=" + URLEncoder.encode(value(field), UTF_8))
            .collect(joining("&"));
    sentNotes = value(FormControl.NOTES);
    network.write("POST", url, body, aborted).ifPresent(notes::add);
  }

  private void type(String text) {
    String[] parts = text.split("\t", -1);
    for (int i = 0; i < parts.length; i++) {
      if (i > 0) {
        focus = FormControl.ALL.get((FormControl.ALL.indexOf(focus) + 1) % FormControl.ALL.size());
      }
      if (!enter(focus, value(focus), parts[i])) {
        if (i > 0) {
          notes.add(Note.of(Note.Kind.CUT_SHORT, "Typing was cut short."));
        }
        return;
      }
    }
  }

  private void fill(FormControl field, String text) {
    if (enter(field, "", text)) {
      focus = field;
    }
  }

  /** Puts text in a field after what is kept there, unless it holds a secret that must not go. */
  private boolean enter(FormControl field, String kept, String text) {
    String typed = text;
    for (Secret secret : request.secrets()) {
      if (text.contains(secret.placeholder())) {
        if (!field.isField() || field == FormControl.COMMENT || !secret.origin().contains(url)) {
          notes.add(Note.of(Note.Kind.SECRET_REFUSED, secret + " is only for " + secret.origin()));
          return false;
        }
        typed = typed.replace(secret.placeholder(), secret.exposeValue());
      }
    }
    if (field.isField()) {
      values.put(field, kept + typed);
    } else if (!text.isEmpty()) {
      notes.add(Note.of(Note.Kind.NO_EFFECT, "No field that takes text has the focus."));
    }
    return true;
  }

  private void navigate(String to) {
    Optional<Note> refusal = network.open(to);
    if (refusal.isPresent()) {
      notes.add(refusal.get());
      return;
    }
    url = to;
    values.clear();
    sentNotes = "";
    focus = FormControl.NOTES;
  }

  private FormControl under(Action action) {
    int rows = FormControl.ALL.size();
    int row = action.points().get(0).y() / (viewport.height() / rows);
    return FormControl.ALL.get(Math.min(row, rows - 1));
  }

  private String value(FormControl field) {
    return values.getOrDefault(field, "");
  }

  private List<Note> takeNotes() {
    List<Note> taken = List.copyOf(notes);
    notes.clear();
    return taken;
  }
}
