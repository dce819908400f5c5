// Reads what is on the screen. It runs beside reader.js, and only once controls are asked for.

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
const PROBES = [[0.5, 0.5], [0.25, 0.5], [0.75, 0.5], [0.5, 0.2], [0.5, 0.8], [0.08, 0.2],
  [0.92, 0.2], [0.08, 0.8], [0.92, 0.8], [0.01, 0.5], [0.97, 0.5]];

// Without it, a fingerprint would let a form's password be guessed.
const salt = crypto.getRandomValues(new Uint32Array(2));
// A field stays a password after "show password" has changed its type.
const passwords = new WeakSet();
let kept = [];

// A form's fields shadow its properties by their names, and may well be named role or matches.
const is = (element, selector) => Element.prototype.matches.call(element, selector);
const attribute = (element, name) => Element.prototype.getAttribute.call(element, name);
const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;
const squeeze = (text) => (text ?? '').slice(0, 20 * MAX_WORDS).replace(/\s+/g, ' ').trim().slice(0, MAX_WORDS);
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
  for (let inner; (inner = hit?.shadowRoot?.elementFromPoint(x, y)) && inner !== hit; ) hit = inner;
  return hit;
}

/** Names what lies over a control: the dialog that it belongs to, or else the element itself. */
function nameCover(hit) {
  if (!hit) return 'nothing that takes a click';
  const cover = ancestry(hit).find((up) => is(up, 'dialog, [role*=dialog]')) ?? reader.operated(hit);
  const words = squeeze(cover.ariaLabel || (is(cover, 'html, body') ? '' : cover.innerText));
  const name = attribute(cover, 'role') ?? [cover.localName, attribute(cover, 'id')].filter(Boolean).join('#');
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
  const scrolls = element === document.scrollingElement
    ? [document.documentElement, document.body].every(
        (root) => !root || !/hidden|clip/.test(getComputedStyle(root).overflowY))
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
    words = [...row.querySelectorAll(CELLS)].slice(0, 4).map((cell) => squeeze(cell.innerText)).find(Boolean);
  } else {
    const filter = (node) => {
      if (node.nodeType === Node.TEXT_NODE) return /\S/.test(node.data) ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP;
      const isApart = is(node, `${CLICKABLE}, ${UNREAD}, select, textarea, ul, ol`) || !node.checkVisibility();
      return isApart ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
    };
    words = squeeze(document.createTreeWalker(row, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, filter).nextNode()?.data);
  }
  return (words ?? '').slice(0, LONGEST_LABEL);
}

/** Tells whether nothing in an element can be in view, which spares a long page most of the walk. */
function isFarFrom(clip, element) {
  const { top, height } = element.getBoundingClientRect();
  const away = top > clip.bottom + FAR || (top < clip.top - FAR && top + Math.max(height, element.scrollHeight) < clip.top - FAR);
  const escapes = (each) =>
    each.shadowRoot || is(each, `slot, ${LIVE}`) || /fixed|absolute/.test(getComputedStyle(each).position);
  return away && !escapes(element) && ![...element.querySelectorAll('*')].some(escapes);
}

/** One pass over the document. Its flow lists texts, controls and frames in reading order. */
class Reading {
  flow = [];
  signals = [];
  cut = false;
  #budget = { nodes: MAX_NODES, text: MAX_TEXT, controls: MAX_CONTROLS, options: MAX_ALL_OPTIONS, guesses: MAX_GUESSES };
  #forms = new Map();
  #groups = new Map();
  #range = new Range();
  #modal = document.querySelector('dialog:modal');

  constructor(screen) {
    this.screen = screen;
  }

  #spend(what, amount = 1) {
    const enough = (this.#budget[what] -= amount) >= 0;
    this.cut ||= !enough && what !== 'guesses';
    return enough;
  }

  #say(text) {
    const last = this.flow.length - 1;
    if (typeof this.flow[last] !== 'string') this.flow.push(text);
    else if (text !== '\n' || !/(\n|\| )$/.test(this.flow[last].slice(-2))) this.flow[last] += text;
  }

  /** Adds a text node's words, or as many of them as are in view. */
  #words(node, within) {
    if (!/\S/.test(node.data)) return within.mute || this.#say(within.lines && node.data.includes('\n') ? '\n' : ' ');
    if (within.mute) return;
    const boxOf = (from, to) => {
      this.#range.setStart(node, from);
      this.#range.setEnd(node, to);
      return this.#range.getBoundingClientRect();
    };
    const box = boxOf(0, node.length);
    if (!hasArea(overlap(box, within.clip))) return;
    const firstWhere = (test) => {
      let [low, high] = [0, node.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (test(boxOf(Math.max(0, middle - 8), middle + 1))) high = middle;
        else low = middle + 1;
      }
      return low;
    };
    const from = box.top < within.clip.top ? firstWhere((at) => at.bottom > within.clip.top + 1) : 0;
    const to = box.bottom > within.clip.bottom ? firstWhere((at) => at.top >= within.clip.bottom) : node.length;
    const seen = node.data.slice(from, to).replace(within.lines ? /[^\S\n]+/g : /\s+/g, ' ');
    const room = Math.max(0, this.#budget.text);
    this.#spend('text', seen.length);
    this.#say(seen.slice(0, room));
  }

  #fingerprint(element) {
    const scope = element.form ?? ancestry(element).find((up) => is(up, 'form, dialog, [role~=form], [role*=dialog]')) ?? element.getRootNode();
    if (!this.#forms.has(scope)) {
      const isForm = scope instanceof HTMLFormElement;
      const fields = isForm
        ? Reflect.get(HTMLFormElement.prototype, 'elements', scope)
        : scope.querySelectorAll('input:not([readonly], :disabled), select, textarea:read-write');
      const address = ['action', 'method', 'target'].map((name) => isForm && attribute(scope, name));
      const entries = [...fields]
        .filter((field) => !is(field, 'output, fieldset'))
        .flatMap((field) => [field.name, field.type, field.value, field.checked, field.disabled]);
      this.#forms.set(scope, hash([...address, ...entries]));
    }
    const own = ['type', 'href', 'target', 'formaction', 'formmethod'].map((name) => element.getAttribute(name));
    const isLink = is(element, 'a[href]:not([role])');
    return hash([element.localName, ...own, isLink ? '' : this.#forms.get(scope)]);
  }

  /** Lists the groups around an element, innermost first: a row by its words, others by node. */
  #context(element) {
    const groups = ancestry(parentOf(element)).filter((up) => is(up, `${ROWS}, li, ${GROUPS}`) || isCustom(up));
    return [...groups.take(12)].map((group) => {
      if (!this.#groups.has(group)) {
        this.#groups.set(group, is(group, `${ROWS}, li`) ? nameRow(group) : kept.push(group) - 1);
      }
      return this.#groups.get(group);
    });
  }

  #options(select) {
    const usable = [...select.options].filter((o) => !is(o, ':disabled, [hidden], [hidden] > *'));
    const listed = usable.slice(0, Math.min(MAX_OPTIONS, Math.max(0, this.#budget.options)));
    this.#spend('options', Math.min(MAX_OPTIONS, usable.length));
    return listed.map((option) => [option.value.slice(0, 1000), squeeze(option.label)]);
  }

  #place(element, boxes, passes) {
    const { hit, ...place } = probe(boxes, passes);
    place.wraps = ancestry(hit).some((up) => up === element);
    const blocked = this.#modal && !ancestry(element).some((up) => up === this.#modal);
    if (place.cover && blocked) place.cover = nameCover(this.#modal);
    const { left, top, right, bottom } = boxes[0];
    return { ...place, box: [left, top, right, bottom], node: kept.push(element) - 1 };
  }

  /** Adds a control if any of it is in view, and tells whether it did. */
  #control(element, kind, style, clip, guess) {
    // A styled checkbox is often a hidden input that is operated through its label.
    const surfaces = isToggle(element) ? [element, ...element.labels] : [element];
    const shown = { visibilityProperty: true, opacityProperty: !isToggle(element) && kind !== 'select' };
    const boxes = surfaces
      .flatMap((each) => (style.display === 'contents' ? [...each.children] : each))
      .flatMap((each) => [...each.getClientRects()].slice(0, 3).map((box) => [each, overlap(box, clip)]))
      .filter(([each, box]) => hasArea(box) && each.checkVisibility(shown))
      .map(([, box]) => box);
    if (!boxes.length || !this.#spend(guess ? 'guesses' : 'controls')) return false;
    const reaches = (hit) => {
      const operated = reader.operated(hit);
      // What is drawn inside it will do, unless that is a control of its own.
      const inside = (node) => ancestry(node).some((up) => up === element);
      return operated === element || (inside(hit) && (kind === 'type' || !inside(operated) || !is(operated, `${CLICKABLE}, input, select, textarea`)));
    };
    const place = this.#place(element, boxes, reaches);
    if (kind === 'click' && !is(element, CLICKABLE) && (place.wraps || repeatsControl(element))) return false;
    const secret = kind === 'type' && isSecret(element);
    const value = secret || isToggle(element) ? '' : valueOf(element, kind);
    this.flow.push({
      ...place,
      kind, guess, secret,
      value: String(value).slice(0, MAX_VALUE),
      filled: secret && element.value !== '',
      checked: isToggle(element) ? element.checked : undefined,
      type: element.type,
      multiline: kind === 'type' && element.localName !== 'input',
      options: kind === 'select' ? this.#options(element) : undefined,
      role: attribute(element, 'role') ?? (is(element, 'a, button') ? element.localName : 'generic'),
      words: squeeze(element.ariaLabel || element.labels?.[0]?.innerText || element.placeholder || (kind === 'click' && element.innerText) || attribute(element, 'title')),
      groups: this.#context(element),
      fingerprint: this.#fingerprint(element),
    });
    return true;
  }

  /** Describes something that scrolls, with a point where the wheel reaches it and nothing inside it. */
  pane(element, box, room) {
    const scrollerAt = (hit) => ancestry(hit).find((up) => is(up, 'iframe, frame') || roomOf(up, getComputedStyle(up))) ?? document.scrollingElement;
    let place = this.#place(element, [box], (hit) => scrollerAt(hit) === element);
    // The wheel also reaches it through a pane that has come to its end.
    if (place.cover) place = this.#place(element, [box], (hit) => ancestry(hit).some((up) => up === element));
    return { ...place, ...room, kind: 'scroll', role: 'pane', words: squeeze(element.ariaLabel) };
  }

  #frame(element, style, clip) {
    const outer = element.getBoundingClientRect();
    const scale = outer.width / element.offsetWidth;
    const left = outer.left + scale * (element.clientLeft + parseFloat(style.paddingLeft));
    const top = outer.top + scale * (element.clientTop + parseFloat(style.paddingTop));
    const box = overlap(outer, clip);
    if (hasArea(box) && this.#spend('controls')) {
      const inner = [box.left - left, box.top - top, box.right - left, box.bottom - top].map((n) => n / scale);
      this.flow.push({ kind: 'frame', node: kept.push(element) - 1, left, top, scale, inner });
    }
  }

  #signal(element) {
    const text = squeeze(element.innerText);
    if (text && this.signals.length < MAX_SIGNALS && element.checkVisibility({ visibilityProperty: true })) {
      const role = attribute(element, 'role') ?? (element.localName === 'output' ? 'status' : 'live');
      if (!this.signals.some((other) => other[1] === text)) this.signals.push([role, text]);
    }
  }

  /** Returns what an element's boxes are clipped to, which depends on how it is positioned. */
  #clipOf(element, style, above) {
    if (style.position === 'fixed' || is(element, ':modal, :popover-open')) return this.screen;
    return style.position === 'absolute' ? above.positioned : above.clip;
  }

  visit(element, above) {
    if (!this.#spend('nodes') || is(element, UNREAD)) return;
    this.cut ||= above.depth > MAX_DEPTH;
    const style = getComputedStyle(element);
    const drawn = style.display !== 'none';
    if (above.depth > MAX_DEPTH || (!drawn && !isToggle(element))) return;
    if (drawn && style.display !== 'contents' && !element.checkVisibility()) return;

    const clip = this.#clipOf(element, style, above);
    if (drawn && style.display !== 'contents' && isFarFrom(clip, element)) return;
    const off = !is(element, ':modal') && (above.off || is(element, '[inert], [aria-hidden=true], [aria-disabled=true]'));
    const visible = style.visibility === 'visible';
    if (is(element, LIVE) && !off) this.#signal(element);
    if (is(element, 'iframe, frame')) return visible && this.#frame(element, style, clip);

    const isCell = is(element, CELLS);
    const isBlock = !isCell && drawn && (element.localName === 'br' || !/^(inline|contents|ruby)/.test(style.display));
    const edge = !isBlock ? (style.display.startsWith('inline-') ? ' ' : '') : above.inCell || above.inRow ? ' ' : '\n';
    if (edge) this.#say(edge);

    const room = element !== document.scrollingElement && !is(element, 'select, textarea') && roomOf(element, style);
    const kind = off ? null : kindOf(element, style, above.hand);
    const operable = kind && !(room && !is(element, CLICKABLE) && kind === 'click');
    // Only the browser knows the role that a custom element has given itself.
    const guess = !kind && !off && isCustom(element) && !element.shadowRoot?.querySelector('button, a, input');
    const listed = (operable || guess) && this.#control(element, kind ?? 'click', style, clip, guess) && !guess;
    const box = style.overflow === 'visible' && !room ? null : overlap(element.getBoundingClientRect(), clip);
    if (room && visible && hasArea(box) && this.#spend('controls')) this.flow.push(this.pane(element, box, room));

    if (is(element, 'input, select, textarea') || (listed && kind === 'type')) {
      const isOnlyText = !listed && visible && !BUTTON_INPUTS.slice(4).includes(element.type) && !isSecret(element);
      if (isOnlyText && hasArea(overlap(element.getBoundingClientRect(), clip)) && element.checkVisibility({ opacityProperty: true })) {
        const words = squeeze(element.selectedOptions?.[0]?.label ?? element.value);
        if (this.#spend('text', words.length)) this.#say(` ${words} `);
      }
    } else {
      // The root's overflow, and usually the body's, belongs to the viewport.
      const clips = box && !/^(inline|contents)$/.test(style.display) && (room || !is(element, 'html, body'));
      const inner = !clips ? clip : {
        ...(style.overflowX === 'visible' ? clip : box),
        top: style.overflowY === 'visible' ? clip.top : box.top,
        bottom: style.overflowY === 'visible' ? clip.bottom : box.bottom,
      };
      const saidByName = listed && !element.ariaLabel && element.textContent.trim().length <= LONGEST_LABEL;
      const quiet = above.quiet || saidByName || style.opacity === '0';
      const isLayout = isCell && element.querySelector('table, form, p ~ p');
      const within = {
        clip: inner,
        positioned: style.position !== 'static' || style.transform !== 'none' ? inner : above.positioned,
        depth: above.depth + 1,
        off, quiet,
        mute: quiet || !visible || (element.localName === 'details' && !element.open),
        hand: style.cursor === 'pointer',
        lines: style.whiteSpaceCollapse !== 'collapse',
        inRow: is(element, ROWS),
        inCell: isCell ? !isLayout : above.inCell,
      };
      for (const child of childrenOf(element)) {
        if (child.nodeType === Node.TEXT_NODE) this.#words(child, within);
        else if (child instanceof Element) this.#tryToVisit(child, within);
      }
    }
    if (isCell) this.#separate(element, clip);
    else if (edge) this.#say(edge);
  }

  #tryToVisit(element, above) {
    try {
      this.visit(element, above);
    } catch {
      this.cut = true;
    }
  }

  #separate(cell, clip) {
    if (cell.nextElementSibling && hasArea(overlap(cell.getBoundingClientRect(), clip))) this.#say(' | ');
  }
}

/** Reads the part of this document that lies in a box of its viewport. */
function read(left, top, right, bottom) {
  kept = [];
  const root = document.scrollingElement ?? document.documentElement;
  const screen = overlap({ left, top, right, bottom }, { left: 0, top: 0, right: innerWidth, bottom: innerHeight });
  const reading = new Reading(screen);
  if (root) reading.visit(document.documentElement, { clip: screen, positioned: screen, depth: 0 });
  const room = root && hasArea(screen) && roomOf(root, getComputedStyle(root));
  return {
    title: squeeze(document.title),
    flow: reading.flow,
    signals: reading.signals,
    cut: reading.cut,
    page: room ? reading.pane(root, screen, room) : undefined,
    scroll: [Math.round(scrollX), Math.round(scrollY)],
  };
}

/** Hands over the nodes that the last reading numbered. */
const nodes = () => kept.splice(0);

/** Names what lies over a frame at a point, if anything does. */
const cover = (frame, [x, y]) => (elementAt(x, y) === frame ? null : nameCover(elementAt(x, y)));

/** Empties a date or a time, as its picker's Clear button would. */
function clear(input) {
  if (['color', 'range'].includes(input.type)) return false;
  input.value = '';
  for (const type of ['input', 'change']) input.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}

/** Returns the option that has a value, or else a label, if exactly one has. */
function option(hit, wanted) {
  const usable = [...(hit.closest('select')?.options ?? [])].filter((o) => !is(o, ':disabled, [hidden], [hidden] > *'));
  const found = [(o) => o.value === wanted, (o) => squeeze(o.label) === wanted.trim()]
    .map((test) => usable.filter(test))
    .find((matches) => matches.length === 1);
  return found?.[0];
}

const isDropDown = (option) => !option.closest('select').multiple && option.closest('select').size <= 1;
const isOpen = (option) => option.closest('select').matches(':open');

/** Scrolls an option into its list's view, and tells whether a click would now reach it. */
function reveal(option) {
  option.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const box = option.getBoundingClientRect();
  return hasArea(box) && option.contains(elementAt(box.left + box.width / 2, box.top + box.height / 2));
}

return { read, nodes, cover, clear, option, isDropDown, isOpen, reveal };
