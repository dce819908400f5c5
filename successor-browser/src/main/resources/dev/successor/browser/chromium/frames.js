// The browser draws only when the JVM asks it to. This says when the page would notice a frame.

const FRAME = 16;
const FRAME_PATIENCE = 100;
const SHORT_ANIMATION = 1000;
const WIDEST_CARET = 12;

const shadowRoots = new Set();
const seriesByTarget = new WeakMap();
const seriesByAnimation = new WeakMap();
let frameIsWanted = false;
let drawnAt = -Infinity;
let nextFrameTimer;

function wantFrame() {
  if (frameIsWanted) return;
  frameIsWanted = true;
  signal('frame');
  real.frame(() => {
    frameIsWanted = false;
    drawnAt = real.now();
    planFrameSoon();
  });
}

function planFrameSoon() {
  real.clearTimeout(nextFrameTimer);
  nextFrameTimer = real.setTimeout(planFrame);
}

/** Between its events an animation goes on undrawn, so a spinner costs a frame for each turn. */
function planFrame() {
  const first = runningAnimations().reduce((least, each) => Math.min(least, untilEvent(each)), Infinity);
  if (first < 2 ** 31) nextFrameTimer = real.setTimeout(wantFrame, Math.max(FRAME, first));
}

function untilEvent({ pending, currentTime, playbackRate, effect }) {
  if (pending || playbackRate < 0) return 0;
  const { delay, duration } = effect.getComputedTiming();
  const left = currentTime < delay ? delay - currentTime : duration - ((currentTime - delay) % duration);
  return left / playbackRate || 0;
}

function runningAnimations() {
  const all = ofDocument('getAnimations').call(document);
  for (const reference of shadowRoots) {
    const root = reference.deref();
    if (!root) shadowRoots.delete(reference);
    else if (root.isConnected) all.push(...root.getAnimations());
  }
  return all.filter(
    (each) => each.playState === 'running' && each.playbackRate && each.timeline instanceof DocumentTimeline,
  );
}

function onScreen(element) {
  if (!element?.checkVisibility({ visibilityProperty: true })) return false;
  const box = element.getBoundingClientRect();
  return box.bottom > 0 && box.right > 0 && box.top < innerHeight && box.left < innerWidth;
}

/** Tells whether an element is the caret that an editor draws, whose blinking is no change to wait for. */
const isCaret = (element) =>
  element instanceof HTMLElement &&
  /(cursor|caret)(?!-(?!layer|blink))/i.test(Element.prototype.getAttribute.call(element, 'class')) &&
  Element.prototype.getBoundingClientRect.call(element).width <= WIDEST_CARET;

/** Tells when the first short animation ends, and whether any other moves on the screen. */
function animationReport() {
  const found = { needsFrame: false, next: Infinity, restless: false };
  for (const animation of runningAnimations()) {
    const { currentTime, playbackRate, effect } = animation;
    const { delay, endTime, activeDuration } = effect.getComputedTiming();
    const left = (playbackRate > 0 ? endTime - currentTime : -currentTime) / playbackRate;
    if (!effect.target || delay > SHORT_TIMER + currentTime) continue;
    const isShort = activeDuration <= SHORT_ANIMATION * Math.abs(playbackRate);
    if (isShort && !seriesByAnimation.has(animation)) {
      const series = extend(seriesByTarget.get(effect.target), left);
      seriesByTarget.set(effect.target, series);
      seriesByAnimation.set(animation, series);
    }
    if (isShort && !isRoutine(seriesByAnimation.get(animation))) {
      found.needsFrame ||= animation.pending;
      found.next = Math.min(found.next, Math.ceil(left));
    } else {
      found.restless ||= onScreen(effect.target) && !isCaret(effect.target);
    }
  }
  return found;
}

// A view transition takes several frames, and swallows clicks until it has had them.
const isInViewTransition = () => !!ofDocument('documentElement')?.matches(':active-view-transition');

/** Resolves to true in the next frame, or to false if none comes soon. */
const frame = () =>
  new Promise((resolve) => {
    real.frame(() => resolve(true));
    real.setTimeout(resolve, FRAME_PATIENCE, false);
  });

// Each of these is answered in the next frame, though it changes nothing in the document.
for (const [owner, ...names] of [
  [Element.prototype, 'animate', 'scrollTo', 'scrollBy', 'scrollIntoView'],
  [window, 'scrollTo', 'scrollBy'],
  [Document.prototype, 'startViewTransition'],
  [IntersectionObserver.prototype, 'observe'],
  [ResizeObserver.prototype, 'observe'],
]) {
  for (const name of names) {
    wrap(owner, name, (original, receiver, parts) => {
      wantFrame();
      return original.apply(receiver, parts);
    });
  }
}
