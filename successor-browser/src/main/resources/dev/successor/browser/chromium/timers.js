// Keeps a list of the page's timers and frame callbacks. They run when the browser runs them.

const SHORT_TIMER = 500;
const KEY_TIMER = 100;
const SAVING_TIMER = 5000;
const REACTION = 200;
const ROUTINE_AGE = 800;
const MAX_GAP = 400;
const MAX_SERIES = 1000;
const CALLERS = 20;

// A page may give these names to things of its own, and an image's name shadows the document's members.
const { Document, DocumentTimeline, Element, HTMLElement } = window;
const ofDocument = (name) => Reflect.get(Document.prototype, name, document);

const real = {
  now: performance.now.bind(performance),
  setTimeout: setTimeout.bind(window),
  clearTimeout: clearTimeout.bind(window),
  frame: requestAnimationFrame.bind(window),
  post: scheduler.postTask.bind(scheduler),
  styleOf: getComputedStyle.bind(window),
  Error,
};

const binding = window.__successorSignal;
delete window.__successorSignal;

/** Tells the JVM something at once, since the document may be gone before it next asks. */
const signal = (...parts) => binding?.(parts.join(' '));

/** Replaces a function with one that is given the original, its receiver and its arguments. */
function wrap(owner, name, apply) {
  if (owner?.[name]) owner[name] = new Proxy(owner[name], { apply });
}

const timers = new Map();
const seriesByCaller = new Map();
const input = { count: 0, at: -Infinity, isBeingHandled: false };
let firing = null;

/** Runs a function once the current task, and the promises that it resolves, are done. */
const afterTask = (run) => real.post(run, { priority: 'user-blocking' });

function noticeInput(event) {
  if (!event.isTrusted) return;
  if (['pointerdown', 'keydown', 'wheel'].includes(event.type)) input.count++;
  input.at = real.now();
  if (!input.isBeingHandled) afterTask(() => (input.isBeingHandled = false));
  input.isBeingHandled = true;
}

/** Tells whether a series has repeated for so long that it is a ticker, a poll or a game loop. */
const isRoutine = (series) => series.count > 2 && series.latest - series.first > ROUTINE_AGE;

/** Counts a timer or animation toward the series that it continues, or else starts a series. */
function extend(before, lasts) {
  const time = real.now();
  const continues =
    before &&
    (before === firing?.series ||
      (time - before.until < MAX_GAP && (before.input === input.count || isRoutine(before))));
  const series = continues ? before : { first: time, count: 0, until: 0 };
  series.count++;
  series.latest = time;
  series.input = input.count;
  series.until = Math.max(series.until, time + lasts);
  return series;
}

// A loop may give a new function each time, or wait on the network between two timers. What stays
// the same is the code that sets them.
function seriesOfCaller(delay) {
  const usual = real.Error.stackTraceLimit;
  Reflect.set(real.Error, 'stackTraceLimit', CALLERS);
  const caller = `${new real.Error().stack}`;
  Reflect.set(real.Error, 'stackTraceLimit', usual);
  if (seriesByCaller.size >= MAX_SERIES) seriesByCaller.delete(seriesByCaller.keys().next().value);
  const series = extend(seriesByCaller.get(caller), delay);
  seriesByCaller.set(caller, series);
  return series;
}

/** Sets a timer through the browser's own function, and lists it until it has fired. */
function track(kind, callback, delay, repeats, set) {
  const timer = {
    kind,
    delay,
    due: real.now() + delay,
    input: input.count,
    answersInput: input.isBeingHandled,
    series: delay <= SHORT_TIMER ? seriesOfCaller(delay) : null,
    reports: 0,
  };
  const id = set(function (...given) {
    if (!firing) afterTask(() => (firing = null));
    firing = timer;
    timer.answersInput = false;
    if (timer.series) timer.series.until = Math.max(timer.series.until, real.now());
    if (repeats && timer.series) {
      timer.due = real.now() + delay;
      extend(timer.series, delay);
    } else {
      timers.delete(kind + id);
    }
    return Reflect.apply(callback, this, given);
  });
  timers.set(kind + id, timer);
  return id;
}

for (const name of ['setTimeout', 'setInterval']) {
  wrap(window, name, (original, _, parts) => {
    const [callback, ...rest] = parts;
    const delay = Math.max(0, rest[0] | 0);
    // A longer timer that input has just set may be an autosave, which closing waits for.
    const longest = real.now() - input.at < REACTION ? SAVING_TIMER : SHORT_TIMER;
    if (typeof callback !== 'function' || delay > longest) return original.apply(window, parts);
    const set = (run) => original.call(window, run, ...rest);
    return track('timer', callback, delay, name === 'setInterval', set);
  });
}

for (const [name, kind] of [['requestAnimationFrame', 'frame'], ['requestIdleCallback', 'idle']]) {
  wrap(window, name, (original, _, parts) => {
    const [callback, ...rest] = parts;
    if (typeof callback !== 'function') return original.apply(window, parts);
    // The browser also looks for idle time only once the frame that it expects has come.
    wantFrame();
    return track(kind, callback, 0, false, (run) => original.call(window, run, ...rest));
  });
}

for (const [name, kind] of [
  ['clearTimeout', 'timer'],
  ['clearInterval', 'timer'],
  ['cancelAnimationFrame', 'frame'],
  ['cancelIdleCallback', 'idle'],
]) {
  wrap(window, name, (original, _, parts) => {
    timers.delete(kind + parts[0]);
    return original.apply(window, parts);
  });
}

/** Tells what the listed timers wait for, and in how many milliseconds they are due. */
function timerReport() {
  const time = real.now();
  const found = { needsFrame: false, next: Infinity, nextForKey: Infinity, lastLongTimer: -1, ticks: false };
  for (const timer of timers.values()) {
    const left = Math.max(0, Math.ceil(timer.due - time));
    if (!timer.series) {
      found.lastLongTimer = Math.max(found.lastLongTimer, left);
    } else if (isRoutine(timer.series) && !timer.answersInput) {
      found.ticks ||= !!timer.series.changesPage;
    } else if (timer.kind === 'frame') {
      // A hidden frame is not drawn, so its callbacks never come.
      found.needsFrame ||= timer.reports++ < 3;
    } else if (timer.kind === 'idle') {
      if (time - timer.due < SHORT_TIMER) found.next = 0;
    } else {
      found.next = Math.min(found.next, left);
      if (timer.input === input.count && timer.delay <= KEY_TIMER) {
        found.nextForKey = Math.min(found.nextForKey, left);
      }
    }
  }
  return found;
}
