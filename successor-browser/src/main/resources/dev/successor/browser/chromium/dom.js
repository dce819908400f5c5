// Plain questions about nodes and boxes, whose answers no name that a page chooses can change.

const MAX_DEPTH = 512;
const MAX_WORDS = 400;

const UNSHADOWED = {
  get(form, name) {
    const member = Reflect.get(HTMLFormElement.prototype, name, form);
    return typeof member === 'function' ? member.bind(form) : member;
  },
};

/** Gives a node's own members. A form's fields shadow them by their names, even in this world. */
const plain = (node) => (node instanceof HTMLFormElement ? new Proxy(node, UNSHADOWED) : node);

const is = (element, selector) => plain(element).matches(selector);
const attribute = (element, name) => plain(element).getAttribute(name);
const tagOf = (element) => plain(element).localName;
const boxOf = (element) => plain(element).getBoundingClientRect();
const first = (root, selector) => plain(root).querySelector(selector);
const every = (root, selector) => [...plain(root).querySelectorAll(selector)];
const roles = (names) => names.split(/\s+/).map((name) => `[role~=${name}]`);

function parentOf(node) {
  const own = plain(node);
  return own.assignedSlot ?? own.parentElement ?? own.parentNode?.host;
}

function* ancestry(node) {
  for (let depth = 0; node && depth < MAX_DEPTH; depth++, node = parentOf(node)) yield node;
}

const isWithin = (node, element) => ancestry(node).some((up) => up === element);

/** Returns the children that are drawn: a slot's assigned nodes, or a host's shadow tree. */
function childrenOf(element) {
  const own = plain(element);
  const assigned = own.assignedNodes?.() ?? [];
  return assigned.length ? assigned : (own.shadowRoot ?? own).childNodes;
}

function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (let inner; hit && (inner = plain(hit).shadowRoot?.elementFromPoint(x, y)) && inner !== hit; ) hit = inner;
  return hit;
}

/** Returns the start of some words, on one line. */
const squeeze = (text) =>
  (text ?? '')
    .slice(0, 20 * MAX_WORDS)
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, MAX_WORDS);

const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };
const viewport = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

function overlap(a, b) {
  const left = Math.max(a.left, b.left);
  const top = Math.max(a.top, b.top);
  return { left, top, right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) };
}

/** Moves each edge of a box outwards. */
const widen = (box, { left = 0, top = 0, right = 0, bottom = 0 }) => ({
  left: box.left - left,
  top: box.top - top,
  right: box.right + right,
  bottom: box.bottom + bottom,
});

const widthOf = (box) => box.right - box.left;
const heightOf = (box) => box.bottom - box.top;
const hasArea = (box) => widthOf(box) > 1 && heightOf(box) > 1;
const areaOf = (box) => (hasArea(box) ? widthOf(box) * heightOf(box) : 0);
const edgesOf = (box) => [box.left, box.top, box.right, box.bottom];

const encloses = (outer, inner) =>
  outer.left <= inner.left + 1 &&
  outer.top <= inner.top + 1 &&
  outer.right >= inner.right - 1 &&
  outer.bottom >= inner.bottom - 1;

/** Tells whether two boxes stand side by side. */
function shareLine(a, b) {
  const both = overlap(a, b);
  return widthOf(both) <= 2 && heightOf(both) > Math.min(heightOf(a), heightOf(b)) / 2;
}

// Nodes cannot go to the JVM inside a value, so a result holds their numbers in this list.
let kept = [];
const keep = (node) => kept.push(node) - 1;
