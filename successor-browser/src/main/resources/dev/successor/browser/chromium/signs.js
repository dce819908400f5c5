// Signs that something can be operated although its markup does not say so: listeners, cursors and style rules.

// What an element listens for. Listeners.java and handlers.js use the same bits.
const PRESS = 1;
const HOVER = 2;
const KEYS = 4;
const FOCUS = 8;
/** Its listeners only pass events on to descendants that are known. */
const RELAYS = 16;

// Further than a transform or a margin is likely to move anything.
const FAR = 1000;
// A subtree up to this size is asked for its listeners in one piece.
const SMALL_TREE = 3000;
const MAX_SURVEYED = 1500;
const MAX_DELEGATION = 3;
const LARGEST_ICON = 96;

const LIVE = `output, [aria-live=polite], [aria-live=assertive], ${roles('status alert log')}`;
const HANDS = /pointer|grab|move|zoom/;
const DECLARED = `[onclick], [draggable=true], a:not([name]), [data-action], [data-toggle], [data-bs-toggle],
  [data-href], [aria-haspopup]:not([aria-haspopup=false])`;

/** The elements that DevTools has spoken of, by its numbers for them. */
const numbered = new Map();
const listeners = new Map();
const verdicts = new Map();

/** Tells whether nothing in an element can be in view, which spares a long page most of the work. */
function isFarFrom(clip, element, box) {
  const isAway =
    box.top > clip.bottom + FAR ||
    (box.top < clip.top - FAR && box.top + Math.max(box.height, plain(element).scrollHeight) < clip.top - FAR);
  if (!isAway) return false;
  const escapes = (each) =>
    plain(each).shadowRoot || is(each, `slot, ${LIVE}`) || /fixed|absolute/.test(getComputedStyle(each).position);
  if (!verdicts.has(element)) verdicts.set(element, !escapes(element) && !every(element, '*').some(escapes));
  return verdicts.get(element);
}

/**
 * Starts a reading, and lists the elements whose listeners matter, each with the depth to which it is to be asked.
 * All the listeners of a long page would be too many for one answer.
 */
function survey() {
  forgetSurvey();
  numbered.forEach((reference, number) => reference.deref() || numbered.delete(number));
  const roots = [];
  const screen = viewport();
  const divide = (element, depth) => {
    if (roots.length >= MAX_SURVEYED || depth > MAX_DEPTH || is(element, UNREAD)) return;
    const own = plain(element);
    if (is(element, 'iframe, frame') || isFarFrom(screen, element, boxOf(element))) return;
    const inner = own.getElementsByTagName('*').length;
    if (inner <= SMALL_TREE && !first(element, 'iframe, frame')) return void roots.push([element, -1]);
    roots.push([element, 1]);
    for (const child of [...own.children, ...(own.shadowRoot?.children ?? [])]) divide(child, depth + 1);
  };
  if (document.documentElement) divide(document.documentElement, 0);
  return roots;
}

function forgetSurvey() {
  listeners.clear();
  verdicts.clear();
}

/** Takes what each numbered element listens for, and returns the numbers that are new. */
function listen(bitsByNumber) {
  const unknown = [];
  for (const [number, bits] of Object.entries(bitsByNumber)) {
    const element = numbered.get(number)?.deref();
    if (element) listeners.set(element, bits);
    else unknown.push(number);
  }
  return unknown;
}

function introduce(numbers, bitsByNumber, ...nodes) {
  nodes.forEach((node, index) => numbered.set(String(numbers[index]), new WeakRef(node)));
  listen(bitsByNumber);
}

const listensFor = (element, bits) => ((listeners.get(element) ?? 0) & bits) !== 0;
const takesPresses = (element) => listensFor(element, PRESS) && !listensFor(element, RELAYS);

const hasDatum = (element) =>
  Object.entries(plain(element).dataset ?? {}).some(([name, value]) => value && !/test|react|state|slot/i.test(name));

/** Tells whether an element is one of several alike, for which a listener further up may be meant. */
function isItem({ element, above }) {
  if (!(above.delegation > 0)) return false;
  if (is(element, 'td')) return [...parentOf(element).children].every((cell) => cell.textContent.trim().length <= 2);
  if (is(element, 'li, tr:has(td), [role~=row], [role~=gridcell]')) return true;
  if (!above.listensAbove || is(element, 'p, tbody, thead, tr, label, h1, h2, h3, h4')) return false;
  const { previousElementSibling: before, nextElementSibling: after, classList } = plain(element);
  const isAlike = (other) => other && tagOf(other) === tagOf(element) && plain(other).classList[0] === classList[0];
  if (element instanceof SVGGeometryElement && (element.id || hasDatum(element))) return true;
  const isDrawing = tagOf(above.element) === 'svg' && widthOf(above.box) > LARGEST_ICON && !above.hand;
  if (isDrawing && above.delegation === MAX_DELEGATION) return element instanceof SVGGeometryElement || tagOf(element) === 'text';
  if (!isAlike(before) && !isAlike(after)) return false;
  if (hasDatum(element)) return true;
  if (above.delegation < MAX_DELEGATION || above.hand || element instanceof SVGElement) return false;
  const siblings = plain(above.element).children;
  return siblings.length > 2 && [0, siblings.length >> 1, siblings.length - 1].every((at) => isAlike(siblings[at]));
}

/**
 * Returns the strongest sign that an element is operated: `shown` to anyone, a `pressed` listener, `focusable`, a
 * `hovered` listener, or being an `item`. It also hands down what its children need to know.
 */
function signOf(scope) {
  const { element, style, above } = scope;
  scope.hand = HANDS.test(style.cursor);
  const showsHand = scope.hand && !above.hand;
  const presses = takesPresses(element);
  const isRoot = is(element, 'html, body');
  const isAnItem = isItem(scope);
  scope.delegation = (presses || showsHand) && !isRoot ? MAX_DELEGATION : (above.delegation ?? 0) - 1;
  scope.listensAbove = presses || (above.listensAbove && !showsHand);
  if (isAnItem && !is(element, ROWS)) scope.delegation = 0;
  if (isRoot || (tagOf(element) === 'label' && element.control)) return null;
  if (showsHand || is(element, DECLARED)) return 'shown';
  if (presses) return 'pressed';
  if (attribute(element, 'tabindex') !== null && (plain(element).tabIndex >= 0 || listensFor(element, KEYS))) {
    return 'focusable';
  }
  if (isAnItem) return 'item';
  return listensFor(element, HOVER) && !listensFor(element, RELAYS) ? 'hovered' : null;
}

const hoverRules = new WeakMap();

/** Lists selectors for what some rules show while the pointer is over another element. */
function revealedBy(rules, outer = '*') {
  return [...rules].flatMap((rule) => {
    if (rule instanceof CSSImportRule) return rule.styleSheet ? revealedBySheet(rule.styleSheet) : [];
    const selector = rule.selectorText?.replaceAll('&', () => `:is(${outer})`) ?? outer;
    const inner = rule.cssRules?.length ? revealedBy(rule.cssRules, selector) : [];
    if (!selector.includes(':hover') || !rule.style) return inner;
    const { display, visibility, opacity } = rule.style;
    if (!((display && display !== 'none') || visibility === 'visible' || parseFloat(opacity) > 0)) return inner;
    const unhovered = selector.replace(/(?<!\\):hover(?=\s*(,|$))/g, ':not(*)').replace(/(?<!\\):hover/g, ':is(*)');
    return [unhovered, ...inner];
  });
}

function revealedBySheet(sheet) {
  try {
    const count = sheet.cssRules.length;
    if (hoverRules.get(sheet)?.count !== count) hoverRules.set(sheet, { count, found: revealedBy(sheet.cssRules) });
    return hoverRules.get(sheet).found;
  } catch {
    // Another origin's sheet cannot be read.
    return [];
  }
}

/** Returns a selector for the elements of a document or a shadow tree that hovering over another would show. */
const revealedIn = (root) => `:is(${[...root.styleSheets, ...root.adoptedStyleSheets].flatMap(revealedBySheet)})`;
