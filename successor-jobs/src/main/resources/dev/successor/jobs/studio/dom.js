// Builds the page from nodes and text alone, so nothing from a spec or a model can become markup.

export const $ = (id) => document.getElementById(id);

const present = (child) => child !== undefined && child !== null && child !== false;

/** Makes an element. Attributes and children that are absent or false are left out. */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (present(value)) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(present));
  return element;
}

/** Sets a text only if it differs, since a screen reader would otherwise repeat it. */
export function write(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

/** Replaces an element's children only if they differ, and keeps the focus on its item. */
export function fill(id, ...children) {
  const region = $(id);
  const fresh = region.cloneNode();
  fresh.append(...children.flat().filter(present));
  if (fresh.isEqualNode(region)) return;
  const focused = region.contains(document.activeElement) && document.activeElement.dataset.item;
  region.replaceChildren(...fresh.childNodes);
  if (focused) [...region.querySelectorAll('[data-item]')].find((e) => e.dataset.item === focused)?.focus();
}

/** Calls back with the item that was chosen in a region that `fill` keeps. */
export function onChoice(id, choose) {
  $(id).addEventListener('click', (event) => {
    const item = event.target.closest('[data-item]');
    if (item) choose(item.dataset.item);
  });
}
