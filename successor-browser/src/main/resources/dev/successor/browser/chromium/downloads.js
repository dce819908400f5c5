// Keeps a blob within reach until its download has been read: a page often revokes its URL straight after the click.

const KEPT_MILLIS = 10000;

const { __successorSignal: signal, setTimeout, fetch } = globalThis;
const blobs = new Map();
const FIND = Symbol.for('successor.blob');
if (URL[FIND]) return;

URL.createObjectURL = new Proxy(URL.createObjectURL, {
  apply(create, self, [object]) {
    const url = create.call(self, object);
    if (typeof object.slice === 'function') blobs.set(url, object);
    return url;
  },
});
URL.revokeObjectURL = new Proxy(URL.revokeObjectURL, {
  apply(revoke, self, [url]) {
    if (blobs.has(url)) setTimeout(() => blobs.delete(url), KEPT_MILLIS);
    return revoke.call(self, url);
  },
});

// A worker may have made the URL.
const fetched = (url) => (url.startsWith(`blob:${origin}/`) ? fetch(url).then((answer) => answer.blob()) : null);
// A slice has no type. DevTools would read a blob of text as UTF-8, whatever its bytes are.
Object.defineProperty(URL, FIND, { value: async (url) => (blobs.get(url) ?? (await fetched(url)))?.slice() });

// The browser announces a download a moment later, by when the page may seem to be at rest.
navigation?.addEventListener('navigate', (event) => {
  if (event.downloadRequest !== null && !event.destination.url.startsWith('http')) signal?.('download');
});
