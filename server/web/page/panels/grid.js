// Everything that can be opened, as a grid to search: the user's files and project, or else the server's library.
import {byId, element} from '../dom.js';
import {SUBJECT_KINDS, kindOf, stemOf, subjectsAmong} from '../work/kinds.js';
import {COPIES, namesIn, newWork, viewOf} from '../work/work.js';
import {Thumbnails} from './thumbnails.js';

/** @import {Work} from '../work/work.js' */

// As a folder batch asks for them.
const FINDING = {find_time: true, find_material: true, find_stage: true, find_values: true};
const PICTURE = {width: 160, height: 160, format: 'jpeg', ...FINDING};

/**
 * A tile has none of the user's values, and a project's shows the project as it was opened.
 * @param {Work} work
 * @param {string} subject
 */
function thumbnailSubject(work, subject) {
  const {project, files, sources, looks} = work;
  if (!Object.hasOwn(sources, subject) && !files.blobs.has(subject))
    return {key: `${project?.id} ${subject}`, view: () => viewOf({...newWork(subject), project}, {}, PICTURE)};
  const {shader} = looks[subject] ?? {};
  return {
    key: [project?.id, files.id, subject, shader, sources[shader ?? subject]].join(' '),
    view: () => viewOf({...work, subject, looks: {[subject]: {values: {}, view: {}, shader}}}, {}, PICTURE),
  };
}

export class Grid {
  #chosen;
  #search = byId('search', HTMLInputElement);
  #kind = byId('kind', HTMLSelectElement);
  #thumbnails = new Thumbnails();
  /** @type {Map<string, HTMLElement>} */
  #tiles = new Map();
  /** @type {unknown[]} */
  #drawn = [];
  #subject = '';

  /** @param {(name: string) => void} chosen */
  constructor(chosen) {
    this.#chosen = chosen;
    this.#search.oninput = this.#kind.onchange = () => this.#filter();
  }

  /**
   * @param {Work} work
   * @param {string[]} library
   */
  update(work, library) {
    const content = [work.project, work.files, work.sources, library];
    if (byId('files').hidden) return;
    if (content.some((part, index) => part !== this.#drawn[index]))
      this.#draw(work, library, work.project !== this.#drawn[0]);
    this.#drawn = content;
    this.#tiles.get(this.#subject)?.removeAttribute('aria-current');
    this.#tiles.get((this.#subject = work.subject))?.setAttribute('aria-current', 'true');
  }

  /**
   * @param {Work} work
   * @param {string[]} library
   * @param {boolean} afresh
   */
  #draw(work, library, afresh) {
    const own = namesIn(work).filter((name) => !name.startsWith(COPIES));
    const names = subjectsAmong(work.project ? own : [...own, ...library]);
    this.#thumbnails.clear();
    this.#tiles = new Map(names.map((name) => [name, this.#tile(work, name)]));
    byId('grid').replaceChildren(...this.#tiles.values());
    byId('project-name').textContent = work.project?.name ?? (library.length ? 'Library' : '');
    byId('close-files').hidden = !own.length;

    const present = new Set(names.map(kindOf));
    const kind = !afresh && present.has(this.#kind.value) ? this.#kind.value : '';
    const options = SUBJECT_KINDS.filter((each) => present.has(each)).map(
      (each) => new Option(`${each[0].toUpperCase()}${each.slice(1)}s`, each),
    );
    this.#kind.replaceChildren(new Option('All kinds', ''), ...options);
    this.#kind.value = kind;
    if (afresh) this.#search.value = '';
    this.#filter();
  }

  /**
   * @param {Work} work
   * @param {string} name
   */
  #tile(work, name) {
    const tile = element(
      'button',
      {type: 'button', title: name, onclick: () => this.#chosen(name)},
      element('img', {alt: ''}),
      element('span', {}, stemOf(name)),
      element('small', {}, kindOf(name)),
    );
    this.#thumbnails.add(tile, thumbnailSubject(work, name));
    return tile;
  }

  #filter() {
    const words = this.#search.value.toLowerCase().split(/\s+/);
    let count = 0;
    for (const [name, tile] of this.#tiles) {
      const path = name.toLowerCase();
      const fits =
        words.every((word) => path.includes(word)) && (!this.#kind.value || kindOf(name) === this.#kind.value);
      if (tile.hidden === fits) tile.hidden = !fits;
      count += Number(fits);
    }
    byId('grid-count').textContent = count === this.#tiles.size ? '' : `${count} of ${this.#tiles.size}`;
    byId('no-files').hidden = this.#tiles.size > 0;
  }
}
