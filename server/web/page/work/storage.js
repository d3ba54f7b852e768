// Keeps each tab's history in the browser. `tabs` has a record for each tab, which lists its parts. `parts` has the
// steps and the sets of files by id: they never change, so each is written once, and goes when no record lists it.
import {newId} from './work.js';

/** @import {Clock} from './session.js' */
/** @import {FileSet, Work} from './work.js' */
/** @typedef {{steps: Work[], index: number, clock?: Clock}} Saved */
/**
 * @typedef {object} Tab
 * @property {string} id
 * @property {string} subject
 * @property {number} savedAt
 * @property {string[]} steps
 * @property {string[]} sets
 * @property {number} index
 * @property {Clock} [clock]
 */

const VERSION = 1;
const MOST_TABS = 20;
const TAB_KEY = 'shadercast tab';
const LAST_STEP_KEY = `shadercast last step ${VERSION}`;

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransaction} transaction */
const endOf = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });

async function openDatabase() {
  const request = indexedDB.open('shadercast', VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore('tabs', {keyPath: 'id'});
    request.result.createObjectStore('parts');
  };
  const database = await resultOf(request);
  database.onversionchange = () => database.close();
  return database;
}

/** @param {Work} work */
const packed = (work) => ({...work, project: work.project?.id, files: work.files.id});

/** @param {Work[]} steps */
const setsOf = (steps) => steps.flatMap(({project, files}) => (project ? [project, files] : files));

/** @param {Tab[]} tabs */
const partsOf = (tabs) => new Set(tabs.flatMap(({steps, sets}) => [...steps, ...sets]));

/** @param {Tab[]} tabs */
const newestFirst = (tabs) => tabs.toSorted((a, b) => b.savedAt - a.savedAt);

export class Storage {
  /** @type {Error | undefined} Why the work is not being kept. */
  error;
  /** Called when `error` has changed. */
  onchange = () => {};

  #database = openDatabase();
  #tab = newId();
  /** @type {WeakMap<Work, string>} */
  #ids = new WeakMap();
  /** @type {Saved | undefined} */
  #unsaved;
  /** @type {Set<string>} */
  #savedSets = new Set();

  /**
   * This tab's work, or in a new tab a copy of the latest.
   * @returns {Promise<Saved | undefined>}
   */
  async restore() {
    try {
      this.#keepIdentity();
      const tabs = await this.#tabs();
      const tab = tabs.find(({id}) => id === this.#tab) ?? tabs[0];
      return tab && (await this.read(tab));
    } catch (error) {
      this.#fail(error);
      return undefined;
    }
  }

  /** The work of other tabs, open or closed. */
  async others() {
    return (await this.#tabs().catch(() => [])).filter(({id}) => id !== this.#tab);
  }

  /**
   * @param {Tab} tab
   * @returns {Promise<Saved>}
   */
  async read(tab) {
    const store = (await this.#database).transaction('parts').objectStore('parts');
    /** @param {string[]} ids */
    const get = (ids) => Promise.all(ids.map((id) => resultOf(store.get(id))));
    const [stored, setList] = await Promise.all([get(tab.steps), get(tab.sets)]);
    /** @type {Map<string, FileSet>} */
    const sets = new Map(setList.map((set) => [set.id, set]));
    /** @param {any} step */
    const unpacked = (step) => ({...step, project: sets.get(step.project), files: sets.get(step.files)});
    const steps = stored.map(unpacked);
    steps.forEach((step, index) => this.#ids.set(step, tab.steps[index]));
    for (const id of tab.sets) this.#savedSets.add(id);

    const last = JSON.parse(localStorage.getItem(LAST_STEP_KEY) ?? '{}');
    if (last.tab !== tab.id || last.savedAt < tab.savedAt) return {steps, index: tab.index, clock: tab.clock};
    if (tab.steps.includes(last.id)) return {steps, index: tab.steps.indexOf(last.id), clock: last.clock};
    return {steps: [...steps.slice(0, tab.index + 1), unpacked(last.step)], index: tab.index + 1, clock: last.clock};
  }

  /** @param {Saved} saved */
  async save(saved) {
    const writing = this.#unsaved && !this.error;
    this.#unsaved = saved;
    if (writing) return;
    this.error = undefined;
    try {
      for (let written; written !== this.#unsaved;) await this.#write((written = this.#unsaved));
      this.#unsaved = undefined;
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Deletes the work of every tab. */
  async forget() {
    const transaction = (await this.#database).transaction(['tabs', 'parts'], 'readwrite');
    for (const store of ['tabs', 'parts']) transaction.objectStore(store).clear();
    localStorage.removeItem(LAST_STEP_KEY);
    await endOf(transaction);
  }

  /** Whether leaving now would lose something. */
  get atRisk() {
    const work = this.#unsaved?.steps[this.#unsaved.index];
    return Boolean(work && (this.error || setsOf([work]).some(({id}) => !this.#savedSets.has(id))));
  }

  // The id is in sessionStorage only between pages, because a duplicated tab gets a copy of that.
  #keepIdentity() {
    this.#tab = sessionStorage.getItem(TAB_KEY) ?? this.#tab;
    sessionStorage.removeItem(TAB_KEY);
    addEventListener('pageshow', () => sessionStorage.removeItem(TAB_KEY));
    addEventListener('pagehide', () => {
      sessionStorage.setItem(TAB_KEY, this.#tab);
      if (!this.#unsaved || this.atRisk) return;
      // The database may not get to finish, but this is written at once.
      const {steps, index, clock} = this.#unsaved;
      const last = {
        tab: this.#tab,
        savedAt: Date.now(),
        id: this.#idOf(steps[index]),
        step: packed(steps[index]),
        clock,
      };
      localStorage.setItem(LAST_STEP_KEY, JSON.stringify(last));
    });
  }

  /** @returns {Promise<Tab[]>} */
  async #tabs() {
    return newestFirst(await resultOf((await this.#database).transaction('tabs').objectStore('tabs').getAll()));
  }

  /** @param {Work} step */
  #idOf(step) {
    const id = this.#ids.get(step) ?? newId();
    this.#ids.set(step, id);
    return id;
  }

  /** @param {Saved} saved */
  async #write({steps, index, clock}) {
    const sets = new Map(setsOf(steps).map((set) => [set.id, set]));
    const ids = steps.map((step) => this.#idOf(step));
    const {subject} = steps[index];
    const own = {id: this.#tab, subject, savedAt: Date.now(), steps: ids, sets: [...sets.keys()], index, clock};

    const transaction = (await this.#database).transaction(['tabs', 'parts'], 'readwrite');
    const [tabs, parts] = ['tabs', 'parts'].map((name) => transaction.objectStore(name));
    const before = await resultOf(tabs.getAll());
    const after = [own, ...newestFirst(before).filter(({id}) => id !== own.id)];
    for (const {id} of after.splice(MOST_TABS)) tabs.delete(id);
    tabs.put(own);

    const [stored, listed] = [before, after].map(partsOf);
    for (const id of stored) if (!listed.has(id)) parts.delete(id);
    for (const [id, set] of sets) if (!stored.has(id)) parts.put(set, id);
    for (const [at, id] of ids.entries()) if (!stored.has(id)) parts.put(packed(steps[at]), id);
    await endOf(transaction);
    this.#savedSets = new Set(own.sets);
  }

  /** @param {unknown} cause */
  #fail(cause) {
    this.error = new Error(`This browser is not keeping your work (${cause}). Export it before you leave.`);
    this.onchange();
  }
}
