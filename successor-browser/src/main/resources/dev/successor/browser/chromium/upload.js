// Builds lent files from their parts, out of the page's sight, and then hands them to an input or a drop zone.

const files = [];
let parts = [];

function transfer() {
  const data = new DataTransfer();
  for (const file of files) data.items.add(file);
  return data;
}

return {
  add(base64) {
    parts.push(new Blob([Uint8Array.fromBase64(base64)]));
  },

  end(name, type) {
    files.push(new File(parts, name, { type }));
    parts = [];
  },

  /** Does what a chooser does, and returns why not if it cannot. */
  choose(input) {
    if (input.webkitdirectory) return 'folder';
    if (files.length > 1 && !input.multiple) return 'single';
    input.files = transfer().files;
    input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
    input.dispatchEvent(new Event('change', { bubbles: true }));
    return 'chosen';
  },

  /** Sends one event of a drag, and tells whether the page accepted it. */
  drag(type, element) {
    if (!element.isConnected) return false;
    const box = Element.prototype.getBoundingClientRect.call(element);
    const [clientX, clientY] = [box.left + box.width / 2, box.top + box.height / 2];
    const details = { bubbles: true, cancelable: true, composed: true, clientX, clientY, dataTransfer: transfer() };
    return !EventTarget.prototype.dispatchEvent.call(element, new DragEvent(type, details));
  },
};
