// Tells whether the page takes the files of a drop. Many pages cancel every drop and then do nothing with it.

let wasRead = false;
const originals = ['files', 'items'].map((name) => [name, Object.getOwnPropertyDescriptor(DataTransfer.prototype, name)]);
for (const [name, original] of originals) {
  Object.defineProperty(DataTransfer.prototype, name, {
    ...original,
    get() {
      wasRead = true;
      return original.get.call(this);
    },
  });
}

return {
  end() {
    for (const [name, original] of originals) Object.defineProperty(DataTransfer.prototype, name, original);
    return wasRead;
  },
};
