// Stands in for WebSocket, whose connections the browser would try to make without asking the JVM.

const [CONNECTING, OPEN, CLOSING, CLOSED] = [0, 1, 2, 3];
const NO_CODE = 1005;
const CUT = 1006;
const MAX_MESSAGE = 16_000_000;
// The JVM holds this much of what the server has yet to read, and the rest waits here.
const WINDOW = 1_000_000;
const PER_MESSAGE = 100;

const RealSocket = globalThis.WebSocket;
delete globalThis.WebSocketStream;

/** Returns a message's bytes as they are now, or a blob, whose bytes come later. */
function contentOf(data) {
  const tag = Object.prototype.toString.call(data);
  if (tag === '[object Blob]' || tag === '[object File]') return { kind: 'binary', size: data.size, blob: data };
  let bytes;
  if (ArrayBuffer.isView(data)) bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
  else if (tag === '[object ArrayBuffer]') bytes = new Uint8Array(data).slice();
  const kind = bytes ? 'binary' : 'text';
  bytes ??= encoder.encode(`${data}`);
  return { kind, size: bytes.length, bytes };
}

class WebSocket extends EventTarget {
  #line;
  #real;
  #state = CONNECTING;
  #protocol = '';
  #buffered = 0;
  #waiting = [];
  #next = 0;
  #unconfirmed = [];
  #inFlight = 0;

  constructor(url, protocols = []) {
    super();
    const offered = typeof protocols === 'object' && protocols?.[Symbol.iterator] ? [...protocols] : [protocols];
    this.#line = connect({
      open: (protocol) => this.#opened(protocol),
      message: (base64, isText) => this.#received(Uint8Array.fromBase64(base64), isText),
      sent: (count) => this.#confirm(count),
      close: (code, reason) => this.#closed(code, reason),
    });
    // A real one has the browser check the arguments and the page's policy. It reaches nothing.
    try {
      this.#real = new RealSocket(url, offered);
    } catch (error) {
      if (error.name === 'SecurityError') this.#line.ask('blocked', new URL(url, location.href).href);
      this.#line.end();
      throw error;
    }
    if (this.#real.readyState === CLOSED) {
      this.#line.ask('blocked', this.url);
      later(() => this.#closed(CUT, ''));
    } else {
      this.#real.close();
      this.#line.ask('open', this.url, offered.join());
    }
  }

  get url() {
    return this.#real.url;
  }

  get readyState() {
    return this.#state;
  }

  get protocol() {
    return this.#protocol;
  }

  get extensions() {
    return '';
  }

  get bufferedAmount() {
    return this.#buffered;
  }

  get binaryType() {
    return this.#real.binaryType;
  }

  set binaryType(type) {
    this.#real.binaryType = type;
  }

  send(data) {
    if (this.#state === CONNECTING) {
      throw new DOMException("Failed to execute 'send' on 'WebSocket': Still in CONNECTING state.", 'InvalidStateError');
    }
    const message = contentOf(data);
    this.#buffered += message.size;
    if (this.#state !== OPEN) return;
    if (message.size > MAX_MESSAGE) return this.#endWith('overflow');
    message.blob?.bytes().then(
      (bytes) => this.#flush((message.bytes = bytes)),
      () => this.#line.ask('close', 1011),
    );
    this.#waiting.push(message);
    this.#flush();
  }

  close(code, reason) {
    // The real one throws for a code or a reason that a page may not use.
    this.#real.close(...arguments);
    const words = encoder.encode(reason ?? '').toBase64();
    if (this.#state < CLOSING) this.#endWith('close', Math.round(code ?? (words ? 1000 : NO_CODE)), words);
  }

  #endWith(...call) {
    this.#state = CLOSING;
    this.#waiting.push({ call });
    this.#flush();
  }

  #flush() {
    for (; this.#next < this.#waiting.length; this.#waiting[this.#next++] = null) {
      const { call, kind, size, bytes } = this.#waiting[this.#next];
      if (call) {
        this.#line.ask(...call);
      } else if (bytes && this.#inFlight < WINDOW) {
        this.#inFlight += size + PER_MESSAGE;
        this.#unconfirmed.push(size);
        this.#line.ask('send', kind, bytes.toBase64());
      } else {
        return;
      }
    }
    this.#waiting.length = this.#next = 0;
  }

  #confirm(count) {
    for (const size of this.#unconfirmed.splice(0, count)) {
      this.#inFlight -= size + PER_MESSAGE;
      this.#buffered -= size;
    }
    this.#flush();
  }

  #opened(protocol) {
    if (this.#state !== CONNECTING) return;
    this.#state = OPEN;
    this.#protocol = protocol;
    fire(this, new Event('open'));
  }

  #received(bytes, isText) {
    if (this.#state !== OPEN) return;
    let data = bytes.buffer;
    if (isText) data = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
    else if (this.#real.binaryType === 'blob') data = new Blob([bytes]);
    fire(this, new MessageEvent('message', { data, origin: new URL(this.url).origin }));
  }

  #closed(code, reason) {
    this.#line.end();
    this.#state = CLOSED;
    this.#waiting.length = this.#next = 0;
    if (code === CUT) fire(this, new Event('error'));
    fire(this, new CloseEvent('close', { code, reason, wasClean: code !== CUT }));
  }
}

if (RealSocket) install(WebSocket, ['CONNECTING', 'OPEN', 'CLOSING', 'CLOSED'], ['open', 'message', 'error', 'close']);
