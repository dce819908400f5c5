// Lists the elements in view whose handlers a library keeps for itself, each with the bits of signs.js. Only the
// page's own world can see those. The page can lie here, and only changes which of its elements are listed.

const [PRESS, HOVER, FOCUS, RELAYS] = [1, 2, 8, 16];
const MAX_ELEMENTS = 30000;
const LONG_LIST = 100;
const MAX_FOUND = 1000;

function bitOf(type) {
  if (/^(click|dblclick|doubleclick|contextmenu|mousedown|mouseup|pointerdown|pointerup|drop)$/.test(type)) return PRESS;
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

function isInView(element) {
  const box = Element.prototype.getBoundingClientRect.call(element);
  return box.bottom >= 0 && box.top < innerHeight;
}

// Of a long list, only the items in view are looked into.
const nodes = [document];
for (let next = 0; next < nodes.length && nodes.length < MAX_ELEMENTS; next++) {
  const kind = next ? Element : Document;
  const children = Array.prototype.slice.call(Reflect.get(kind.prototype, 'children', nodes[next]), 0, MAX_ELEMENTS);
  nodes.push(...(children.length > LONG_LIST ? children.filter(isInView) : children));
}

for (const node of nodes) {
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

const isShown = ([element]) => Element.prototype.checkVisibility.call(element) && isInView(element);
return [...found].filter(isShown).slice(0, MAX_FOUND);
