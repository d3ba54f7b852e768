// Files and folders dropped on an element.

/**
 * Every file under an entry, named by its path.
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    files.push(...(await Promise.all(batch.filter(({name}) => !name.startsWith('.')).map(filesUnder))).flat());
  }
}

/** @param {DataTransferItem} item */
function filesIn(item) {
  const entry = item.webkitGetAsEntry();
  return entry?.isDirectory ? filesUnder(entry) : (item.getAsFile() ?? []);
}

/**
 * Of nested targets, the innermost takes the files.
 * @param {HTMLElement} target
 * @param {(over: boolean) => void} hovered
 * @param {(files: File[]) => void} dropped
 */
export function acceptDrops(target, hovered, dropped) {
  target.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    hovered(true);
  });
  target.addEventListener('dragleave', () => hovered(false));
  target.addEventListener('drop', async (event) => {
    hovered(false);
    if (event.defaultPrevented || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    dropped((await Promise.all([...event.dataTransfer.items].map(filesIn))).flat());
  });
}
