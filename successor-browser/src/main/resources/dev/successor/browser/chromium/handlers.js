// Lists the elements in view whose handlers a library keeps for itself, each with the bits of signs.js. Only the
// page's own world can see those. The page can lie here, and only changes which of its elements are listed.

const [PRESS, HOVER, FOCUS, RELAYS] = [1, 2, 8, 16];
const MAX_ELEMENTS = 30000;
const MAX_FOUND = 1000;

function bitOf(type) {
  if (/^(click|dblclick|doubleclick|contextmenu|mousedown|mouseup|pointerdown|pointerup)$/.test(type)) return PRESS;
  if (/^(mouse|pointer)(over|enter)$/.test(type)) return HOVER;
  return /^focus(in)?$/.test(type) ? FOCUS : 0;
}

const select = (root, selector) =>
  (root === document ? Document : Element).prototype.querySelectorAll.call(root, selector);
const found = new Map();
const note = (element, bits) => bits && found.set(element, (found.get(element) ?? 0) | bits);

/** Notes what `on(type, selector, handler)` was meant for, and whether the node wants anything for itself. */
function noteDelegates(node, events) {
  const handlers = Object.entries(events ?? {})
    .filter(([type]) => bitOf(type) & (PRESS | HOVER))
    .flatMap(([type, list]) => list.map(({ selector }) => ({ selector, bit: bitOf(type) })));
  for (const { selector, bit } of handlers.filter((each) => each.selector && each.selector !== '*')) {
    try {
      for (const target of select(node, selector.replace(/^\s*>/, ':scope >'))) note(target, bit);
    } catch {
      // jQuery has selectors of its own.
    }
  }
  if (handlers.length && handlers.every((each) => each.selector)) note(node, RELAYS);
}

for (const node of [document, ...Array.prototype.slice.call(select(document, '*'), 0, MAX_ELEMENTS)]) {
  for (const key of Object.keys(node)) {
    if (/^jQuery\d/.test(key)) {
      noteDelegates(node, node[key]?.events ?? globalThis.jQuery?.cache?.[node[key]]?.events);
    } else if (/^__react(Props|EventHandlers)/.test(key)) {
      for (const [name, value] of Object.entries(node[key] ?? {})) {
        if (name.startsWith('on') && value) note(node, bitOf(name.slice(2).toLowerCase()));
      }
    } else if (/^(__|\$\$)[a-z]+$/.test(key)) {
      // Svelte and Solid.
      note(node, bitOf(key.slice(2)));
    }
  }
}
found.delete(document);

function isInView([element]) {
  const box = Element.prototype.getBoundingClientRect.call(element);
  return box.bottom > 0 && box.top < innerHeight && box.width + box.height > 0;
}

return [...found].filter(isInView).slice(0, MAX_FOUND);
