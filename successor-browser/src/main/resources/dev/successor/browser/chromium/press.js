// Lets a press reach only the element that it was aimed at, and tells what became of it.

const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu'];
const COMPARED_TEXT = 500;

let aimed = null;

const matches = (element, selector) => Element.prototype.matches.call(element, selector);
const textOf = (element) => element.textContent.trim().slice(0, COMPARED_TEXT);
const checkedOf = (element) =>
  `${matches(element, 'input') ? (element.indeterminate ? 'mixed' : element.checked) : element.ariaChecked}`;

/** Returns what a listener on the window sees of an element: the host, if its tree is closed. */
function seenFromWindow(element) {
  let seen = element;
  for (let root = element.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode()) {
    if (root.mode === 'closed') seen = root.host;
  }
  return seen;
}

function elementMet(event) {
  const [hit] = event.composedPath();
  return hit instanceof Element ? reader.operated(hit) : document.documentElement;
}

function nameOf(element) {
  const { words } = reader.describe(element);
  return element.ariaLabel || words || '';
}

/** Tells whether an earlier click only made a control of the target's item, as selecting a file does. */
function isSameItem(event, met) {
  const { element, text, around, pressed } = aimed;
  if (!pressed) return false;
  if (element.contains(met)) return !!text && textOf(met) === text;
  const path = event.composedPath();
  return around.has(met) && (path.includes(element) || (!!text && textOf(path[0]) === text));
}

function* ancestorsOf(element) {
  for (let up = element; (up = Reflect.get(Node.prototype, 'parentElement', up)); ) yield up;
}

/** Tells whether a press met the aimed element, its redrawn twin, or only background around it. */
function isOnTarget(event) {
  const { element, text, facts } = aimed;
  const met = elementMet(event);
  if (met === element) return true;
  const host = seenFromWindow(element);
  if (host !== element) return event.composedPath().includes(host);
  if (isSameItem(event, met)) return true;
  if (!element.isConnected && met.localName === element.localName && textOf(met) === text) return true;
  return !facts.control && !reader.describe(met).control && (!textOf(met) || event.composedPath().includes(element));
}

function onPressEvent(event) {
  if (!aimed?.isArmed || !event.isTrusted) return;
  if (event.type === 'pointerdown' && !aimed.blockedBy) {
    if (isOnTarget(event)) aimed.pressed = elementMet(event);
    else aimed.blockedBy = elementMet(event);
  }
  if (aimed.blockedBy) {
    event.stopImmediatePropagation();
    // Cancelling this one would skip the mouse's event, which is the one that moves the focus.
    if (event.type !== 'pointerdown') event.preventDefault();
  } else if (event.type.endsWith('down')) {
    aimed.downs.push(event);
  } else if (event.type === 'pointerup') {
    aimed.released = elementMet(event);
  } else if (event.type === 'click') {
    aimed.wasClicked ||= elementMet(event) === aimed.pressed || event.composedPath().includes(aimed.pressed);
  }
}

// Opening a document anew drops its listeners, so this runs before every press too.
function listen() {
  for (const type of PRESS_EVENTS) window.addEventListener(type, onPressEvent, true);
}

/** Aims the next press at an element. */
function aim(element, facts = reader.describe(element)) {
  listen();
  const needsClick = !facts.editable && !matches(element, 'select, option, :disabled, html, body');
  aimed = { element, facts, needsClick, text: textOf(element), checked: checkedOf(element), downs: [], isArmed: true };
  aimed.around = new Set(ancestorsOf(element));
}

/** Aims at what `reader.describeAt` found, and passes that on. */
function aimAt(found) {
  if (found) aim(found[1], found[2]);
  return found;
}

const isGone = () => !aimed?.element.isConnected;

function wasMissed({ pressed, released, wasClicked, needsClick, downs }) {
  if (!pressed || wasClicked || !needsClick) return false;
  // A page that cancels the press has acted on it, as a menu does, and waits for no click.
  const actedOnPress = downs.some((event) => event.defaultPrevented);
  return !actedOnPress || (!!released && released !== pressed && reader.describe(released).control);
}

/** Stops guarding, and tells what the press met if that was not its target. */
function finish() {
  if (!aimed?.isArmed) return {};
  aimed.isArmed = false;
  if (aimed.blockedBy) return { blockedBy: nameOf(aimed.blockedBy), wasPressed: !!aimed.pressed };
  if (!wasMissed(aimed)) return {};
  return { releasedOn: aimed.released && reader.describe(aimed.released).control ? nameOf(aimed.released) : '' };
}

/** Returns the state of a checkbox that a click has left as it was, or else null. */
function unchangedState() {
  if (!aimed?.wasClicked || isGone()) return null;
  const { element, checked } = aimed;
  const staysChosen = checked === 'true' && matches(element, '[type=radio], [role*=radio]');
  return checkedOf(element) === checked && !staysChosen ? checked : null;
}

listen();
globalThis.press = { aim, aimAt, isGone, finish, unchangedState };
