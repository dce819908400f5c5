// Tells what the page is still doing. The page can lie here, and only spoils its own screenshots.

const MAX_JOB = 1000;
const MAX_DRAIN = 100;
const INPUT_EVENTS = ['pointerdown', 'pointerup', 'wheel', 'keydown', 'keyup', 'input', 'drop'];

const jobs = new Set();
const mutations = new MutationObserver(noticeChanges);
let changed = false;
let reportedAt = 0;

function noticeChanges(records) {
  if (!records.length) return;
  // What a ticker writes is no reason to look again.
  if (firing?.series) firing.series.changesPage ||= !records.every(({ target }) => isCaret(target));
  changed ||= !firing?.series || !isRoutine(firing.series);
  wantFrame();
  noticeMessages(records);
}

function noticeAnimation() {
  planFrameSoon();
  scanSoon();
}

function watch(root) {
  mutations.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  for (const type of ['animationstart', 'animationend', 'transitionrun', 'transitionend']) {
    root.addEventListener(type, noticeAnimation, true);
  }
  root.addEventListener('load', wantFrame, true);
}

wrap(Element.prototype, 'attachShadow', (original, host, options) => {
  const root = original.apply(host, options);
  shadowRoots.add(new WeakRef(root));
  watch(root);
  if (root.mode === 'closed') watchInput(root);
  return root;
});

/** Counts work outside the page's thread as pending until one of some events, or for a second. */
function awaitJob(source, ...endings) {
  const job = {};
  const over = new AbortController();
  const end = () => {
    jobs.delete(job);
    over.abort();
  };
  // Whatever a ticker starts, it will start again.
  if (firing?.series && isRoutine(firing.series)) return source;
  jobs.add(job);
  real.setTimeout(end, MAX_JOB);
  for (const ending of endings) source.addEventListener(ending, end, { signal: over.signal });
  return source;
}

wrap(window.IDBFactory?.prototype, 'open', (original, factory, parts) =>
  awaitJob(original.apply(factory, parts), 'success', 'error', 'blocked'),
);
wrap(window.IDBDatabase?.prototype, 'transaction', (original, database, parts) =>
  awaitJob(original.apply(database, parts), 'complete', 'abort'),
);
wrap(Worker.prototype, 'postMessage', (original, worker, parts) =>
  original.apply(awaitJob(worker, 'message', 'error'), parts),
);

const drawsOnCanvas = () =>
  [...timers.values()].some((timer) => timer.kind === 'frame') &&
  [...ofDocument('getElementsByTagName').call(document, 'canvas')].some(onScreen);

/** Resolves once the page's queued tasks have run: to true, or to false if they keep coming. */
async function drained() {
  if (matchMedia('(scripting: none)').matches) return true;
  let limit;
  const result = await new Promise((resolve) => {
    real.post(() => resolve(true), { priority: 'background' });
    limit = real.setTimeout(resolve, MAX_DRAIN, false);
  });
  real.clearTimeout(limit);
  return result;
}

// Opening a document anew drops its listeners, so this runs before every report too.
function install() {
  watch(document);
  watchInput(window);
  for (const type of INPUT_EVENTS) window.addEventListener(type, noticeInput, { capture: true, passive: true });
  adopt(document, pageSheet);
}

const orNone = (millis) => (millis === Infinity ? -1 : millis);

async function report() {
  install();
  const idle = await drained();
  restoreClosedList();
  noticeChanges(mutations.takeRecords());
  scanMessages();
  const timing = timerReport();
  const motion = animationReport();
  const found = {
    changed,
    undrawn: changed && frameIsWanted,
    needsFrame: timing.needsFrame || motion.needsFrame || isInViewTransition(),
    working: !idle || jobs.size > 0,
    restless: timing.ticks || motion.restless || drawsOnCanvas(),
    next: orNone(Math.min(timing.next, motion.next)),
    nextForKey: orNone(timing.nextForKey),
    lastLongTimer: timing.lastLongTimer,
    remarks: [...remarks].join(),
  };
  changed = false;
  reportedAt = real.now();
  remarks.clear();
  return found;
}

/** Waits for the frame that the JVM is asking for, which may have overtaken this call. */
const drawn = () => (!frameIsWanted && drawnAt > Math.max(reportedAt, input.at)) || frame();

install();
Object.defineProperty(window, '__successor', { value: Object.freeze({ report, frame, drawn }) });
