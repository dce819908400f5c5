// Stands in for EventSource, on top of the fetch that can read an answer as it comes.

const RETRY = 3000;
// What the JVM answers when it could not reach the server, where a browser would see no answer.
const UNREACHED = 502;

class EventSource extends EventTarget {
  #url;
  #withCredentials;
  #state = CONNECTING;
  #retry = RETRY;
  #lastId = '';
  #closing = new AbortController();

  constructor(url, init) {
    super();
    this.#url = URL.parse(url, globalThis.document?.baseURI ?? location.href)?.href;
    if (!this.#url) throw new DOMException(`Cannot open an EventSource to '${url}'.`, 'SyntaxError');
    this.#withCredentials = !!init?.withCredentials;
    this.#connect();
  }

  get url() {
    return this.#url;
  }

  get withCredentials() {
    return this.#withCredentials;
  }

  // An event source has no closing state, so its CLOSED is 2.
  get readyState() {
    return this.#closing.signal.aborted ? 2 : this.#state;
  }

  close() {
    this.#closing.abort();
  }

  async #connect() {
    const { signal } = this.#closing;
    const headers = { Accept: 'text/event-stream' };
    // A header takes bytes.
    if (this.#lastId) headers['Last-Event-ID'] = atob(encoder.encode(this.#lastId).toBase64());
    const credentials = this.#withCredentials ? 'include' : 'same-origin';
    try {
      const answer = await streamingFetch(this.#url, { headers, credentials, cache: 'no-store', signal });
      if (signal.aborted) return;
      if (answer.status === 200 && /^text\/event-stream\s*(;|$)/i.test(answer.headers.get('Content-Type'))) {
        this.#state = OPEN;
        fire(this, new Event('open'));
        await this.#read(answer);
      } else if (answer.status !== UNREACHED) {
        this.#closing.abort();
        return void fire(this, new Event('error'));
      }
    } catch {
      // A lost connection is made again, as one that ended is.
    }
    if (signal.aborted) return;
    this.#state = CONNECTING;
    later(() => signal.aborted || this.#connect(), this.#retry);
    fire(this, new Event('error'));
  }

  async #read(answer) {
    const origin = new URL(answer.url || this.#url).origin;
    let event = { type: '', data: [], id: this.#lastId };
    let unfinished = '';
    let afterReturn = false;
    for await (const piece of answer.body.pipeThrough(new TextDecoderStream())) {
      const lines = piece.slice(afterReturn && piece[0] === '\n' ? 1 : 0).split(/\r\n|\n|\r/);
      afterReturn = piece.endsWith('\r');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop();
      for (const line of lines) {
        if (line) {
          this.#addField(event, line);
          continue;
        }
        if (this.#closing.signal.aborted) return;
        const lastEventId = (this.#lastId = event.id);
        const { type, data } = event;
        event = { type: '', data: [], id: lastEventId };
        if (data.length) fire(this, new MessageEvent(type || 'message', { data: data.join('\n'), origin, lastEventId }));
      }
    }
  }

  #addField(event, line) {
    const [, name, value] = /^([^:]*):? ?(.*)$/s.exec(line);
    if (name === 'event') event.type = value;
    else if (name === 'data') event.data.push(value);
    else if (name === 'id' && !value.includes('\0')) event.id = value;
    else if (name === 'retry' && /^\d+$/.test(value)) this.#retry = Number(value);
  }
}

if (globalThis.EventSource) install(EventSource, ['CONNECTING', 'OPEN', 'CLOSED'], ['open', 'message', 'error']);
