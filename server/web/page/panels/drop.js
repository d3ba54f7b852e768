// Files and folders that are dropped on an element or chosen. Those of a folder are named by their paths.
import {chooseFiles} from '../dom.js';

// Unity ignores the first kind, and makes the second again from the rest. They are often most of a project's size.
const HIDDEN = /\/\.|~(\/|$)/;
const GENERATED = /\/(Library|Temp|Logs|obj)\//;

/** @param {string} path */
const isLeftOut = (path) => HIDDEN.test(path) || GENERATED.test(path.split(/\b(?:Assets|Packages)\//)[0]);

/**
 * Making a new File for each of thousands would hold the page up.
 * @param {File} file
 * @param {string} path
 */
const named = (file, path) => Object.defineProperty(file, 'name', {value: path});

/** @param {(files: File[]) => void} chosen */
export function chooseFolder(chosen) {
  chooseFiles({webkitdirectory: true}, (files) =>
    chosen(files.map((file) => named(file, file.webkitRelativePath)).filter(({name}) => !isLeftOut(name))),
  );
}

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
    return [named(file, entry.fullPath.slice(1))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {File[]} */
  let files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    const wanted = batch.filter(({fullPath}) => !isLeftOut(`${fullPath.slice(1)}/`));
    files = files.concat(...(await Promise.all(wanted.map(filesUnder))));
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
