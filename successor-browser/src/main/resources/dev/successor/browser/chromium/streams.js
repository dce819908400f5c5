// Gives fetch the body of an answer that is still arriving, of which the browser got only the head.

const TICKET = /^Stream-[\da-f-]{36}$/;
const READ_AHEAD = 262_144;
const WHOLE_READS = ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text'];

/** Returns a stream's body, and the line on which its pieces come. */
function claim(ticket, signal) {
  let controller;
  let unreported = 0;
  const finish = (how) => {
    line.end();
    signal?.removeEventListener('abort', abort);
    how?.();
  };
  const cancel = (how) => {
    line.ask('cancel');
    finish(how);
  };
  const abort = () => cancel(() => controller.error(signal.reason));
  const line = connect({
    piece(base64) {
      unreported++;
      controller.enqueue(Uint8Array.fromBase64(base64));
    },
    end: () =>
      finish(() => {
        controller.close();
        controller.byobRequest?.respond(0);
      }),
    error: () => finish(() => controller.error(new TypeError('network error'))),
  });
  const source = {
    type: 'bytes',
    start: (given) => void (controller = given),
    pull() {
      if (unreported) line.ask('more', unreported);
      unreported = 0;
    },
    cancel: () => cancel(),
  };
  const body = new ReadableStream(source, { highWaterMark: READ_AHEAD });
  line.ask('claim', ticket);
  if (signal?.aborted) abort();
  else signal?.addEventListener('abort', abort);
  return { body, line };
}

/** Makes a response tell all that the browser's own head does. */
function resembling(head, response, line) {
  const define = (name, value) => Object.defineProperty(response, name, { value, configurable: true, writable: true });
  for (const name of ['url', 'type', 'redirected', 'headers']) define(name, head[name]);
  define('clone', () => resembling(head, Response.prototype.clone.call(response), line));
  for (const name of WHOLE_READS) {
    define(name, () => {
      line.ask('whole');
      return Response.prototype[name].call(response);
    });
  }
  return response;
}

function withBody(head, signal) {
  if (!TICKET.test(head.statusText)) return head;
  const { body, line } = claim(head.statusText, signal);
  // The browser counts a request as loading until its own, empty body has been read.
  head.arrayBuffer().catch(() => {});
  const { status, headers } = head;
  const statusText = status === 200 ? 'OK' : `Status ${status}`;
  return resembling(head, new Response(body, { status, statusText, headers }), line);
}

const { then } = Promise.prototype;
const streamingFetch =
  globalThis.fetch &&
  new Proxy(globalThis.fetch, {
    apply(original, receiver, parts) {
      const [input, init] = parts;
      const signal = init?.signal === undefined ? input?.signal : init.signal;
      return then.call(Reflect.apply(original, receiver, parts), (head) => withBody(head, signal));
    },
  });
if (streamingFetch) globalThis.fetch = streamingFetch;
