// The page's clock: real time plus a lead. Settling skips to a timer by adding to the lead, and a
// page that is left alone dozes and pays the lead back, so its time never runs backwards.

const DOZE_AFTER = 250;
const DOZE_BEAT = 200;
const FRAME = 16;
const UNTHROTTLED_REPEATS = 3;
const MAX_CATCH_UP = 1000;

const real = {
  now: performance.now.bind(performance),
  date: Date.now,
  setTimeout: setTimeout.bind(window),
  clearTimeout: clearTimeout.bind(window),
  frame: requestAnimationFrame.bind(window),
  post: scheduler.postTask.bind(scheduler),
};

const timers = new Map();
let lead = 0;
let awakeUntil = real.now() + DOZE_AFTER;
let repaidUntil = 0;
let latestDate = 0;
let styledFrame = 0;
let firing = null;

const dozing = () => real.now() > awakeUntil;

function now() {
  const time = real.now();
  const dozed = time - Math.max(awakeUntil, repaidUntil);
  if (dozed > 0) {
    lead = Math.max(0, lead - dozed / 2);
    repaidUntil = time;
  }
  return time + lead;
}

function date() {
  now();
  return (latestDate = Math.max(latestDate, Math.floor(real.date() + lead)));
}

/** Wakes the page and moves its clock on, which makes the timers on the way due. */
function skip(millis) {
  const stale = millis > 0 || dozing();
  now();
  awakeUntil = real.now() + DOZE_AFTER;
  lead += millis;
  if (stale) [...timers.values()].sort((a, b) => a.due - b.due).forEach(arm);
}

function arm(timer) {
  let delay = Math.max(0, Math.ceil(timer.due - now()));
  if (delay > 0 && timer.repeats > UNTHROTTLED_REPEATS && dozing()) {
    delay += DOZE_BEAT - ((real.now() + delay) % DOZE_BEAT);
  }
  real.clearTimeout(timer.handle);
  timer.handle = real.setTimeout(fire, Math.min(delay, 2 ** 31 - 1), timer);
}

function fire(timer) {
  const time = now();
  if (timer.due - time > 1) return arm(timer);
  if (timer.period) {
    timer.due = Math.max(timer.due, time - MAX_CATCH_UP) + timer.period;
    timer.repeats++;
    arm(timer);
  } else {
    timers.delete(timer.id);
  }
  // Pages start transitions by counting on styles to be computed between two frames.
  if (styledFrame !== (styledFrame = Math.floor(time / FRAME))) document.getAnimations();
  // A timer set by this callback, or by a promise that it resolves, continues the same chain.
  firing = timer;
  real.post(() => (firing = null), { priority: 'user-blocking' });
  timer.run();
}

function schedule(run, delay, period) {
  const time = now();
  const timer = {
    run,
    period,
    due: time + delay,
    chainStart: firing?.chainStart ?? time,
    repeats: firing ? firing.repeats + 1 : 0,
  };
  arm(timer);
  timers.set((timer.id = timer.handle), timer);
  return timer.id;
}

function cancel(id) {
  real.clearTimeout(timers.get(+id)?.handle ?? id);
  timers.delete(+id);
}

/** Replaces a function with one that is given the original, its receiver and its arguments. */
function wrap(owner, name, apply) {
  if (owner?.[name]) owner[name] = new Proxy(owner[name], { apply });
}

for (const name of ['setTimeout', 'setInterval']) {
  wrap(window, name, (original, _, [callback, delay, ...rest]) => {
    if (typeof callback !== 'function') return original.call(window, callback, delay);
    const millis = Math.max(0, delay | 0);
    const period = name === 'setInterval' ? Math.max(4, millis) : 0;
    return schedule(() => callback.apply(window, rest), millis, period);
  });
}
wrap(window, 'requestAnimationFrame', (original, _, [callback]) => {
  const draw = () => callback(Math.floor((now() + 1) / FRAME) * FRAME);
  const id = schedule(draw, FRAME + 1 - ((now() + 1) % FRAME), 0);
  timers.get(id).draws = true;
  return id;
});
wrap(window, 'requestIdleCallback', (original, _, [callback]) => {
  const run = () => {
    const end = now() + 50;
    callback({ didTimeout: false, timeRemaining: () => Math.max(0, end - now()) });
  };
  return schedule(run, FRAME, 0);
});
for (const name of ['clearTimeout', 'clearInterval', 'cancelAnimationFrame', 'cancelIdleCallback']) {
  wrap(window, name, (original, _, [id]) => cancel(id));
}

wrap(Performance.prototype, 'now', now);
wrap(Date, 'now', date);
window.Date = Date.prototype.constructor = new Proxy(Date, {
  construct: (original, parts, type) =>
    Reflect.construct(original, parts.length ? parts : [date()], type),
  apply: (original) => new original(date()).toString(),
});

// Frameworks drop events that seem older than their listeners.
const timeStamp = Object.getOwnPropertyDescriptor(Event.prototype, 'timeStamp');
wrap(timeStamp, 'get', (original, event) => original.call(event) + lead);
Object.defineProperty(Event.prototype, 'timeStamp', timeStamp);
