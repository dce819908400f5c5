// The line between this realm's sockets and streams and the JVM. A page that breaks it only loses them.

const PROMPTING = 1000;

// A page may replace any of these, often with something that is built on what stands in here.
const { AbortController, Blob, CloseEvent, DOMException, Event, EventTarget, MessageEvent } = globalThis;
const { ReadableStream, Response, TextDecoder, TextDecoderStream, URL, Uint8Array } = globalThis;
// A worker gets its timers only as its own script begins.
const realTimeout = globalThis.setTimeout;
const later = (run, delay) => (realTimeout ?? setTimeout)(run, delay);
const now = performance.now.bind(performance);
const encoder = new TextEncoder();

const binding = globalThis.__successorRelay;
delete globalThis.__successorRelay;

const ends = new Map();
let lastNumber = 0;
let lastInput = -Infinity;

for (const type of ['pointerdown', 'pointerup', 'keydown', 'input', 'drop']) {
  const notice = (event) => void (event.isTrusted && (lastInput = now()));
  globalThis.addEventListener?.(type, notice, { capture: true, passive: true });
}

/** Opens a line, on which the JVM calls the handlers by name, and returns how to use and end it. */
function connect(handlers) {
  const number = ++lastNumber;
  ends.set(number, handlers);
  return {
    ask: (verb, first = '', second = '') =>
      binding(`${verb} ${number} ${now() - lastInput < PROMPTING} ${first} ${second}`),
    end: () => ends.delete(number),
  };
}

Object.defineProperty(globalThis, '__successorLive', {
  value: (number, what, ...details) => ends.get(number)?.[what](...details),
});

/** Puts a class in the place of the browser's, with its states and its `on` properties. */
function install(type, states, events) {
  states.forEach((name, value) => {
    for (const owner of [type, type.prototype]) Object.defineProperty(owner, name, { value, enumerable: true });
  });
  for (const event of events) {
    const handlers = new WeakMap();
    const listener = function (happened) {
      handlers.get(this)?.call(this, happened);
    };
    Object.defineProperty(type.prototype, `on${event}`, {
      configurable: true,
      get() {
        return handlers.get(this) ?? null;
      },
      set(handler) {
        handlers.set(this, typeof handler === 'function' ? handler : null);
        listen.call(this, event, listener);
      },
    });
  }
  for (const name of Object.getOwnPropertyNames(type.prototype)) {
    if (name !== 'constructor') Reflect.defineProperty(type.prototype, name, { enumerable: true });
  }
  Object.defineProperty(type.prototype, Symbol.toStringTag, { value: type.name, configurable: true });
  globalThis[type.name] = type;
}

const { addEventListener: listen, dispatchEvent } = EventTarget.prototype;
const fire = (target, event) => dispatchEvent.call(target, event);
