// What the JVM calls to read controls and texts, and to work a list.

/** Reads the part of this document that lies in a box of its viewport. It follows a survey. */
function read(left, top, right, bottom) {
  kept = [];
  const screen = overlap({ left, top, right, bottom }, viewport());
  const title = squeeze(document.title);
  const scroll = [Math.round(scrollX), Math.round(scrollY)];
  if (!document.documentElement) return { title, scroll, flow: [] };
  const reading = new Reading().run(document.documentElement, screen, screen);
  const result = { title, scroll, ...reading.finish(), signals: reading.signals, cut: reading.cut };
  forgetSurvey();
  return result;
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

/** Returns the one usable option that has a value, or else a label. By label, only those that have it count, if any has. */
function optionFor(list, usable, wanted, byLabel) {
  const hasLabel = (o) => squeeze(o.label) === wanted.trim();
  const among = byLabel && [...list.options].some(hasLabel) ? usable.filter(hasLabel) : usable;
  const found = [(o) => o.value === wanted, hasLabel]
    .map((test) => among.filter(test))
    .find((matches) => matches.length === 1);
  return found?.[0];
}

/** Tells which of a list's options to click so that it holds some, and the values that it then has. */
function plan(hit, { wanted, only, byLabel }) {
  const list = hit.closest('select');
  if (!list) return {};
  const usable = usableOptions(list);
  const named = wanted.map((each) => optionFor(list, usable, each, byLabel));
  if (named.includes(undefined) || (!list.multiple && named.length !== 1)) return {};
  const stays = (o) => list.multiple && o.selected && !(only && usable.includes(o));
  const outcome = [...list.options].filter((o) => named.includes(o) || stays(o));
  const clicks = list.multiple ? usable.filter((o) => o.selected !== outcome.includes(o)) : named;
  return {
    multiple: list.multiple,
    dropsDown: !list.multiple && list.size <= 1,
    clicks: clicks.map((o) => o.index),
    outcome: outcome.map((o) => o.value),
  };
}

const optionAt = (hit, index) => hit.closest('select').options[index];
const isOpen = (hit) => hit.closest('select').matches(':open');

/** Scrolls an option into its list's view, and tells whether a click would now reach it. */
function reveal(option) {
  option.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const box = option.getBoundingClientRect();
  return hasArea(box) && option.contains(elementAt(box.left + box.width / 2, box.top + box.height / 2));
}

/** Puts a text in place of an editor's selection. Unlike keys, a paste is neither indented nor completed. */
function paste(input, text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  const event = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true });
  if (input.dispatchEvent(event) && focusIn(input.getRootNode()) === input) document.execCommand('insertText', false, text);
}

// Assigned, and never looked for first: until then the name may be that of an element of the page.
globalThis.controls = {
  survey,
  listen,
  introduce,
  read,
  nodes,
  cover,
  visibleText,
  wholePage,
  wholeControl,
  fieldValue,
  clear,
  paste,
  plan,
  optionAt,
  isOpen,
  reveal,
};
