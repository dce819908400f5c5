// What can be told of one element: whether it is a control, where it can be hit, what it holds.

const MAX_CONTROLS = 1000;
const MAX_OPTIONS = 1001;
const MAX_ALL_OPTIONS = 20000;
const MAX_VALUE = 8002;
const MAX_TEXT = 120002;
const MAX_NODES = 200000;
const MAX_DEPTH = 512;
const MAX_GUESSES = 200;
const MAX_SIGNALS = 9;
const MAX_WORDS = 400;
const LONGEST_LABEL = 80;
// Further than a transform or a margin is likely to move anything.
const FAR = 1500;

const BUTTON_INPUTS = ['button', 'submit', 'reset', 'image', 'checkbox', 'radio'];
const roles = (names) => names.split(/\s+/).map((name) => `[role~=${name}]`);
const CLICKABLE = `a[href], button, summary, [onclick]:not(html, body), ${roles(`button link checkbox
  radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem combobox`)}`;
const GROUPS = `dialog, form, fieldset, nav, section, search, details, ${roles(`dialog alertdialog
  form group radiogroup region navigation menu toolbar tablist tabpanel listbox search`)}`;
const ROWS = 'tr, [role~=row]';
const CELLS = `td, th, ${roles('cell gridcell columnheader rowheader')}`;
const LIVE = `output, [aria-live=polite], [aria-live=assertive], ${roles('status alert log')}`;
const UNREAD = 'script, style, noscript, template, head, datalist, video, audio, canvas > *';
const PROBES = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.08, 0.2],
  [0.92, 0.2],
  [0.08, 0.8],
  [0.92, 0.8],
  [0.01, 0.5],
  [0.97, 0.5],
];

// Without it, a fingerprint would let a form's password be guessed.
const salt = crypto.getRandomValues(new Uint32Array(2));
// A field stays a password after "show password" has changed its type.
const passwords = new WeakSet();
let kept = [];

// A form's fields shadow its properties by their names, and may well be named role or matches.
const is = (element, selector) => Element.prototype.matches.call(element, selector);
const attribute = (element, name) => Element.prototype.getAttribute.call(element, name);
const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;
const squeeze = (text) =>
  (text ?? '')
    .slice(0, 20 * MAX_WORDS)
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, MAX_WORDS);
const isCustom = (element) => /-/.test(element.localName);
const isToggle = (element) => is(element, 'input[type=checkbox], input[type=radio]');

function* ancestry(node) {
  for (let depth = 0; node && depth < MAX_DEPTH; depth++, node = parentOf(node)) yield node;
}

function childrenOf(element) {
  const assigned = element.assignedNodes?.() ?? [];
  return assigned.length ? assigned : (element.shadowRoot ?? element).childNodes;
}

function overlap(a, b) {
  const left = Math.max(a.left, b.left);
  const top = Math.max(a.top, b.top);
  return { left, top, right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) };
}

const hasArea = (box) => box.right - box.left > 1 && box.bottom - box.top > 1;

function hash(texts) {
  let [low, high] = salt;
  for (const text of texts) {
    for (const unit of `${String(text).length}:${text}`) {
      low = Math.imul(low ^ unit.codePointAt(0), 2654435761);
      high = Math.imul(high ^ (low >>> 13), 1597334677);
    }
  }
  return `${low >>> 0}-${high >>> 0}`;
}

function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (let inner; (inner = hit?.shadowRoot?.elementFromPoint(x, y)) && inner !== hit;) hit = inner;
  return hit;
}

/** Names what lies over a control: the dialog that it belongs to, or else the element itself. */
function nameCover(hit) {
  if (!hit) return 'nothing that takes a click';
  const cover = ancestry(hit).find((up) => is(up, 'dialog, [role*=dialog]')) ?? reader.operated(hit);
  const words = squeeze(cover.ariaLabel || (is(cover, 'html, body') ? '' : cover.innerText));
  const name =
    attribute(cover, 'role') ?? [cover.localName, attribute(cover, 'id')].filter(Boolean).join('#');
  return words ? `${name} "${words.slice(0, LONGEST_LABEL)}"` : name;
}

/** Returns the first probed point of some boxes whose element passes a test, or what is in the way. */
function probe(boxes, passes) {
  let first;
  for (const [across, down] of PROBES) {
    for (const box of boxes) {
      const x = Math.floor(box.left + across * (box.right - box.left));
      const y = Math.floor(box.top + down * (box.bottom - box.top));
      const hit = elementAt(x, y);
      if (hit && passes(hit)) return { x, y };
      first ??= { x, y, hit };
    }
  }
  return { x: first.x, y: first.y, cover: nameCover(first.hit), hit: first.hit };
}

function kindOf(element, style, handAbove) {
  if (is(element, ':disabled')) return null;
  if (element.localName === 'select') return 'select';
  if (is(element, 'input, textarea')) {
    if (BUTTON_INPUTS.includes(element.type)) return 'click';
    if (element.type === 'file') return null;
    return !element.readOnly ? 'type' : is(element, CLICKABLE) ? 'click' : null;
  }
  if (element.isContentEditable) return element.parentElement?.isContentEditable ? null : 'type';
  if (is(element, CLICKABLE)) return 'click';
  if (is(element, 'html, body, iframe, frame') || element.control) return null;
  const focusable = element.hasAttribute('tabindex') && element.tabIndex >= 0;
  return focusable || (style.cursor === 'pointer' && !handAbove) ? 'click' : null;
}

/** Tells whether something that only looks clickable says no more than a real control inside it. */
function repeatsControl(element) {
  const words = squeeze(element.textContent);
  return words !== '' && squeeze(element.querySelector(CLICKABLE)?.textContent) === words;
}

function isSecret(element) {
  if (element.localName !== 'input') return false;
  if (reader.isPassword(element) || /one-time-code|cc-csc/.test(element.autocomplete)) {
    passwords.add(element);
  }
  return passwords.has(element);
}

function valueOf(element, kind) {
  if (kind === 'click') return is(element, 'input[readonly]') ? element.value : '';
  return element.isContentEditable ? element.innerText.replace(/\n$/, '') : (element.value ?? '');
}

/** Returns the ways in which an element scrolls by itself, if it has room to. */
function roomOf(element, style) {
  const scrolls =
    element === document.scrollingElement
      ? [document.documentElement, document.body].every(
          (root) => !root || !/hidden|clip/.test(getComputedStyle(root).overflowY),
        )
      : /auto|scroll/.test(style.overflowY) && element !== document.documentElement;
  if (!scrolls) return null;
  const range = element.scrollHeight - element.clientHeight;
  const reversed = style.display.includes('flex') && style.flexDirection === 'column-reverse';
  const top = element.scrollTop + (reversed ? range : 0);
  return range > 1 ? { up: top > 1, down: top < range - 1 } : null;
}

/** Names a row by its first cell that has words, and a list's item by its first words outside a control. */
function nameRow(row) {
  let words;
  if (is(row, ROWS)) {
    words = [...row.querySelectorAll(CELLS)]
      .slice(0, 4)
      .map((cell) => squeeze(cell.innerText))
      .find(Boolean);
  } else {
    const filter = (node) => {
      if (node.nodeType === Node.TEXT_NODE)
        return /\S/.test(node.data) ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP;
      const isApart =
        is(node, `${CLICKABLE}, ${UNREAD}, select, textarea, ul, ol`) || !node.checkVisibility();
      return isApart ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
    };
    words = squeeze(
      document.createTreeWalker(row, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, filter).nextNode()?.data,
    );
  }
  return (words ?? '').slice(0, LONGEST_LABEL);
}

/** Tells whether nothing in an element can be in view, which spares a long page most of the walk. */
function isFarFrom(clip, element) {
  const { top, height } = element.getBoundingClientRect();
  const away =
    top > clip.bottom + FAR ||
    (top < clip.top - FAR && top + Math.max(height, element.scrollHeight) < clip.top - FAR);
  const escapes = (each) =>
    each.shadowRoot || is(each, `slot, ${LIVE}`) || /fixed|absolute/.test(getComputedStyle(each).position);
  return away && !escapes(element) && ![...element.querySelectorAll('*')].some(escapes);
}
