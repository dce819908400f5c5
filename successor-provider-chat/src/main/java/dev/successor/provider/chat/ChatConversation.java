package dev.successor.provider.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.Session;
import dev.successor.ToolSupplier;
import dev.successor.core.provider.ChatChoice;
import dev.successor.core.provider.Cost;
import dev.successor.core.provider.Frame;
import dev.successor.core.provider.Instructions;
import dev.successor.core.provider.Memory;
import dev.successor.core.provider.Untrusted;
import dev.successor.core.provider.Wire;
import dev.successor.internal.Require;
import dev.successor.provider.Exchange;
import dev.successor.provider.ModelService;
import dev.successor.provider.ServiceReply;
import dev.successor.provider.UsageFormat;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.Turn;
import dev.successor.spi.Usage;
import dev.successor.tools.BrowserTools;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** One run's calls to a Chat Completions server, and the tool calls between them. */
final class ChatConversation implements ToolSupplier.ToolConversation {
  /** What is fixed once there is a session to offer tools over. */
  private record Setup(Toolbox toolbox, Frame frame, JsonNode system, long tokens) {}

  /**
   * What is remembered between calls.
   *
   * @param unanswered the model's last reply, until its calls have been done
   */
  private record State(
      Setup setup, Transcript transcript, Optional<AssistantMessage> unanswered, int replies) {}

  private final ModelService service;
  private final String capField;
  private final Cost limit;
  private final Briefing briefing;
  private final Exchange exchange;
  private final Memory<Optional<State>> memory = new Memory<>(Optional.empty());

  ChatConversation(ModelService service, String capField, Cost limit, Briefing briefing) {
    this.service = service;
    this.capField = capField;
    this.limit = limit;
    this.briefing = briefing;
    this.exchange = service.open("/chat/completions");
  }

  @Override
  public void work(Session session) throws InterruptedException {
    if (memory.recall().isEmpty()) {
      Setup setup = setUp(session);
      remember(
          setup, Transcript.start(briefing, limit, setup.toolbox.firstLook()), Optional.empty(), 0);
      return;
    }
    State state = state();
    Toolbox toolbox = state.setup.toolbox;
    // A final answer that is followed by a turn was refused, and that turn says why.
    Optional<AssistantMessage> calling =
        state.unanswered.filter(reply -> toolbox.finalAnswer(reply).isEmpty());
    if (calling.isPresent()) {
      Transcript longer = state.transcript.plus(calling.get(), toolbox.run(calling.get().calls()));
      remember(state.setup, longer, Optional.empty(), state.replies);
    }
  }

  @Override
  public Advice advise(Turn turn) throws InterruptedException {
    State state = state();
    Transcript asked = showing(state, turn);
    List<byte[]> messages = new ArrayList<>(List.of(Wire.bytes(state.setup.system)));
    messages.addAll(asked.messages());
    ServiceReply reply = exchange.post(state.setup.frame.around(messages));
    var choice = new ChatChoice(Wire.read(reply.body()));
    var message = new AssistantMessage(choice, state.replies);
    Optional<Usage> usage = reply.usage(UsageFormat.CHAT_COMPLETIONS);
    Advice advice =
        reply.advice(
            usage,
            () ->
                ChatChoice.ignoredCap(usage, service.maxOutputTokens())
                    .or(choice::problem)
                    .map(Advice::failed)
                    .orElseGet(() -> advice(message, state.setup.toolbox)));
    if (advice.kind() != Advice.Kind.FAILED) {
      remember(state.setup, asked, Optional.of(message), state.replies + 1);
    }
    return advice;
  }

  @Override
  public long tokenBound(Turn turn) {
    State state = state();
    return state.setup.tokens + showing(state, turn).tokenBound() + service.maxOutputTokens();
  }

  @Override
  public OptionalLong outputBound() {
    return OptionalLong.of(service.maxOutputTokens());
  }

  /** The tools hold nothing of their own, and closing them would wait for the run to end. */
  @Override
  public void close() {
    memory.forget();
    exchange.close();
  }

  private static Advice advice(AssistantMessage message, Toolbox toolbox) {
    return toolbox
        .finalAnswer(message)
        .map(Advice::done)
        .orElseGet(
            () ->
                message.calls().isEmpty()
                    ? Advice.failed("the model's answer is empty")
                    : Advice.act(List.of()));
  }

  private static Transcript showing(State state, Turn turn) {
    String why = Prompts.REFUSED.formatted(Untrusted.defuse(turn.refusal().orElse("")));
    return state
        .unanswered
        .map(
            answer ->
                state.transcript.plus(answer, new Toolbox.Results(List.of(why), Optional.empty())))
        .orElse(state.transcript);
  }

  private Setup setUp(Session session) {
    var toolbox = new Toolbox(BrowserTools.over(session), limit.units() > 0, briefing);
    ObjectNode request =
        Wire.object().put("model", service.model()).put(capField, service.maxOutputTokens());
    toolbox.declareIn(request.putArray("tools"));
    var frame = new Frame(request, "messages");
    String instructions = Instructions.forTools(briefing, toolbox.instructions());
    JsonNode system = Wire.object().put("role", "system").put("content", instructions);
    // Chat templates lay the tools out with more space, and add words on how to call them.
    return new Setup(toolbox, frame, system, 2 * frame.tokens() + Cost.tokensOf(instructions));
  }

  private State state() {
    return memory
        .recall()
        .orElseThrow(
            () ->
                Require.invalid(
                    "the chat supplier was given no session; whatever wraps it must be a ToolSupplier too"));
  }

  private void remember(
      Setup setup, Transcript transcript, Optional<AssistantMessage> unanswered, int replies) {
    memory.remember(Optional.of(new State(setup, transcript, unanswered, replies)));
  }
}
