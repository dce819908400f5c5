// Tells whether the page takes the files of a drop. Many pages cancel every drop and then do nothing with it.
// The browser has entries and handles only for files on a disk, so this supplies them.

let wasTaken = false;
let isOver = false;
const originals = [];

function replace(prototype, name, part) {
  const original = Object.getOwnPropertyDescriptor(prototype, name);
  if (!original) return;
  originals.push([prototype, name, original]);
  Object.defineProperty(prototype, name, { ...original, ...part });
}

function take(files) {
  if (files) wasTaken = true;
  return files;
}

/** A drop that has been reported as not taken must stay so. */
async function open(file) {
  if (isOver && !wasTaken) throw new DOMException('The drop is over.', 'NotFoundError');
  return take(file);
}

const entryOf = (file) => ({
  isFile: true,
  isDirectory: false,
  name: file.name,
  fullPath: `/${file.name}`,
  file: (succeed, fail) => void open(file).then(succeed, fail),
});

function handleOf(file) {
  const permission = async (wanted) => (wanted?.mode === 'readwrite' ? 'denied' : 'granted');
  const handle = {
    kind: 'file',
    name: file.name,
    getFile: () => open(file),
    isSameEntry: async (other) => other === handle,
    queryPermission: permission,
    requestPermission: permission,
  };
  return Object.setPrototypeOf(handle, FileSystemFileHandle.prototype);
}

const filesOf = Object.getOwnPropertyDescriptor(DataTransfer.prototype, 'files').get;
const { getAsFile } = DataTransferItem.prototype;

// Taking a file out of the list cannot be seen, so whoever has the list has the files.
replace(DataTransfer.prototype, 'files', {
  get() {
    return take(filesOf.call(this));
  },
});
for (const [name, give] of Object.entries({
  getAsFile: take,
  webkitGetAsEntry: (file) => file && entryOf(file),
  getAsFileSystemHandle: async (file) => file && handleOf(file),
})) {
  replace(DataTransferItem.prototype, name, {
    value() {
      return give(getAsFile.call(this));
    },
  });
}

return {
  wasTaken: () => wasTaken,

  end() {
    isOver = true;
    for (const original of originals) Object.defineProperty(...original);
    return wasTaken;
  },
};
