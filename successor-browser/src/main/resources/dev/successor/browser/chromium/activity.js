// Tells what the page is still doing. The page can lie here, and only spoils its own screenshots.

const HORIZON = 500;
const LONGEST_FINISHED_ANIMATION = 2000;
const ROUTINE_AGE = 3000;
const MAX_ROUTINE_LEAD = 5000;
const MAX_LEAD = 30000;
const MAX_JOB = 1000;
const MAX_DRAIN = 100;

const shadowRoots = new Set();
const jobs = new Set();
const stilled = new Map();
const mutations = new MutationObserver(markChanged);
let changed = false;
let changedAt = 0;
let dozeTimer;

function markChanged() {
  changed = true;
  changedAt = now();
}

function watch(root) {
  mutations.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  root.addEventListener('animationstart', stillEndlessAnimations, true);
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

function runningAnimations() {
  const all = document.getAnimations();
  for (const reference of shadowRoots) {
    const root = reference.deref();
    if (!root) shadowRoots.delete(reference);
    else if (root.isConnected) all.push(...root.getAnimations());
  }
  return all.filter(
    (each) => each.playState === 'running' && each.playbackRate && each.timeline === document.timeline,
  );
}

/** Stops spinners while nobody looks, since each of their frames costs the host. */
function stillEndlessAnimations() {
  if (!dozing()) return;
  for (const animation of runningAnimations()) {
    if (animation.effect.getComputedTiming().endTime === Infinity) {
      stilled.set(animation, animation.playbackRate);
      animation.playbackRate = 0;
    }
  }
}

function resumeEndlessAnimations() {
  stilled.forEach((rate, animation) => (animation.playbackRate ||= rate));
  stilled.clear();
  real.clearTimeout(dozeTimer);
  dozeTimer = real.setTimeout(stillEndlessAnimations, DOZE_AFTER + FRAME);
}

function onScreen(element) {
  if (!element?.checkVisibility({ visibilityProperty: true })) return false;
  const box = element.getBoundingClientRect();
  return box.bottom > 0 && box.right > 0 && box.top < innerHeight && box.left < innerWidth;
}

/** Ends the animations that would end soon, and tells whether any did and whether any go on. */
function finishAnimations() {
  let finished = false;
  let restless = false;
  for (const animation of runningAnimations()) {
    const { delay, endTime } = animation.effect.getComputedTiming();
    const { currentTime, playbackRate } = animation;
    const left = (playbackRate > 0 ? endTime - currentTime : -currentTime) / playbackRate;
    if (delay - currentTime > HORIZON) continue;
    if (left <= LONGEST_FINISHED_ANIMATION) {
      animation.finish();
      finished = true;
    } else {
      restless ||= onScreen(animation.effect.target);
    }
  }
  return { finished, restless };
}

/** Returns the time to the first timer that is worth skipping to, or -1. */
function nextTimer() {
  const time = now();
  let first = Infinity;
  for (const timer of timers.values()) {
    // A chain that has run for seconds is a poll or a game loop, and may use up little lead.
    const routine = timer.repeats > 0 && time - timer.chainStart > ROUTINE_AGE;
    const horizon = routine && lead > MAX_ROUTINE_LEAD ? FRAME : HORIZON;
    if (timer.due <= changedAt + horizon) first = Math.min(first, timer.due);
  }
  return first === Infinity ? -1 : Math.max(0, Math.ceil(first - time));
}

const drawsOnCanvas = () =>
  [...timers.values()].some((timer) => timer.draws) &&
  [...document.getElementsByTagName('canvas')].some(onScreen);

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
  adopt(document, pageSheet);
}

async function advance(millis, stirred) {
  install();
  if (stirred) changedAt = now();
  skip(millis);
  resumeEndlessAnimations();
  const idle = await drained();
  restoreClosedList();
  const { finished, restless } = finishAnimations();
  if (mutations.takeRecords().length || finished) markChanged();
  const report = {
    changed,
    // A view transition takes several frames, and swallows clicks until it has had them.
    needsFrame: finished || !!document.documentElement?.matches(':active-view-transition'),
    working: !idle || jobs.size > 0,
    restless: restless || drawsOnCanvas(),
    next: nextTimer(),
    spare: Math.floor(MAX_LEAD - lead),
    remarks: [...remarks].join(),
  };
  changed = false;
  remarks.clear();
  return report;
}

/** Resolves to true in the next frame, or to false if none comes soon. */
const frame = () =>
  new Promise((resolve) => {
    real.frame(() => resolve(true));
    real.setTimeout(resolve, MAX_DRAIN, false);
  });

install();
Object.defineProperty(window, '__successor', { value: Object.freeze({ advance, frame }) });
