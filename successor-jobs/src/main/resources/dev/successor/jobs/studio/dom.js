// Builds the page from nodes and text alone, so nothing from a spec or a model can become markup.

export const $ = (id) => document.getElementById(id);

const present = (child) => child !== undefined && child !== null && child !== false;
const nodes = (children) => children.flat(Infinity).filter(present);

/** Makes an element. Attributes and children that are absent or false are left out. */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (present(value)) element.setAttribute(name, value);
  }
  element.append(...nodes(children));
  return element;
}

/** Sets a text only if it differs, since a screen reader would otherwise repeat it. */
export function write(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

/** Changes only what differs, so that a selection, a scroll and an open fold outlast each poll. */
function patch(parent, wanted) {
  const old = [...parent.childNodes];
  for (const extra of old.slice(wanted.length)) extra.remove();
  wanted.forEach((fresh, index) => {
    const node = old[index];
    if (!node) {
      parent.append(fresh);
    } else if (node.nodeName !== fresh.nodeName || node instanceof Text) {
      if (!node.isEqualNode(fresh)) node.replaceWith(fresh);
    } else {
      for (const name of node.getAttributeNames()) {
        if (name !== 'open' && !fresh.hasAttribute(name)) node.removeAttribute(name);
      }
      for (const { name, value } of fresh.attributes) {
        if (node.getAttribute(name) !== value) node.setAttribute(name, value);
      }
      patch(node, [...fresh.childNodes]);
    }
  });
}

/** Gives an element these children, and keeps the focus on its item wherever that has moved. */
export function fill(id, ...children) {
  const region = $(id);
  const focused = region.contains(document.activeElement) && document.activeElement.dataset.item;
  patch(region, [...h('div', {}, children).childNodes]);
  if (focused && document.activeElement.dataset.item !== focused) {
    region.querySelector(`[data-item="${CSS.escape(focused)}"]`)?.focus();
  }
}

/** Calls back with the data of the item that was chosen in a region that `fill` keeps. */
export function onChoice(id, choose) {
  $(id).addEventListener('click', (event) => {
    const item = event.target.closest('[data-item]');
    if (item) choose(item.dataset);
  });
}
