// The Export dialog: downloads, and the picture as text to copy.
import {byId, saveAs} from '../dom.js';
import {render} from '../service/api.js';
import {stemOf} from '../work/kinds.js';
import {isMaterial} from '../work/work.js';
import {parcelOf, sizeOf} from './files.js';
import {asMaterial} from './material.js';
import {SPELLINGS} from './spellings.js';

/** @import {Json, View} from '../service/api.js' */
/** @import {History} from '../work/history.js' */
/** @import {Session} from '../work/session.js' */
/** @import {Parcel} from './files.js' */

const LONGEST_SHOWN = 1_100_000;
const LOOP_FPS = 25; // A whole number of GIF's hundredths of a second.

/** @param {number} bytes */
const sizeText = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

/** @param {Parcel} parcel */
function contentsOf({files}) {
  if (!files.size) return 'It holds no files.';
  const count = files.size === 1 ? 'one file' : `${files.size} files`;
  return `It holds the ${count} that the picture reads (${sizeText(sizeOf(files.values()))}): ${[...files.keys()].join(', ')}`;
}

function loopFields() {
  const seconds = byId('loop-seconds', HTMLInputElement);
  if (!seconds.checkValidity())
    throw new Error(`Give the loop a length, from ${seconds.min} to ${seconds.max} seconds.`);
  const length = byId('loop-turn', HTMLInputElement).checked ? 'turntable' : 'duration';
  return {format: byId('loop-format', HTMLSelectElement).value, fps: LOOP_FPS, [length]: seconds.valueAsNumber};
}

export class ExportDialog {
  #history;
  #session;
  #dialog = byId('export-dialog', HTMLDialogElement);
  #size = byId('export-size', HTMLSelectElement);
  #kind = byId('share-kind', HTMLSelectElement);
  #box = byId('share-text', HTMLTextAreaElement);
  #status = byId('export-status');
  #text = '';
  #spellings = 0;
  #closed = new AbortController();

  /**
   * @param {History} history
   * @param {Session} session
   */
  constructor(history, session) {
    this.#history = history;
    this.#session = session;
    byId('export').onclick = () => this.#open();
    this.#dialog.onclose = () => this.#closed.abort();
    this.#size.onchange = this.#kind.onchange = () => this.#spell();
    this.#offer('download-still', () => this.#download({format: 'png'}));
    this.#offer('download-loop', async () => this.#download(loopFields()));
    this.#offer('save-mat', async () => {
      const {text, advice} = await asMaterial(await this.#view());
      return `${this.#save(new Blob([text]), 'mat')} ${advice}`;
    });
    this.#offer('save-text', async () => this.#save(new Blob([this.#text]), SPELLINGS[this.#kind.value].extension));
    this.#offer('copy', () => this.#copy());
  }

  #open() {
    this.#closed = new AbortController();
    this.#status.textContent = '';
    byId('mat-line').hidden = !isMaterial(this.#history.now);
    this.#dialog.showModal();
    this.#spell();
  }

  /**
   * @param {Json} [fields]
   * @returns {Promise<View>}
   */
  async #view(fields) {
    await this.#session.inspected();
    const {view, clock, error} = this.#session;
    byId('export-stale').hidden = !view || !this.#session.latest?.error;
    if (!view) throw new Error(`There is no picture to export: ${error?.message}`);
    const [width, height] = this.#size.value.split('×').map(Number);
    return {...view, request: {...view.request, width, height, time: Number(clock.time.toFixed(3)), ...fields}};
  }

  /**
   * @param {string} id
   * @param {() => Promise<string>} action Gives what to say when it is done.
   */
  #offer(id, action) {
    const button = byId(id);
    button.onclick = async () => {
      if (button.ariaBusy) return;
      button.ariaBusy = 'true';
      this.#status.textContent = 'Working…';
      this.#status.textContent = await action().catch((error) => (error.name === 'AbortError' ? '' : error.message));
      button.ariaBusy = null;
    };
  }

  /** @param {Json} fields */
  async #download(fields) {
    return this.#save(
      await render(await this.#view(fields), this.#closed.signal),
      fields.format.replace('apng', 'png'),
    );
  }

  /**
   * @param {Blob} content
   * @param {string} extension
   */
  #save(content, extension) {
    const name = `${stemOf(this.#history.now.subject)}.${extension}`;
    saveAs(content, name);
    return `Saved ${name}.`;
  }

  async #spell() {
    const turn = ++this.#spellings;
    const kind = this.#kind.value;
    this.#showText('', 'Gathering the files…');
    try {
      const parcel = await parcelOf(await this.#view(kind === 'link' && this.#session.paused ? {speed: 0} : {}));
      const {text, advice = ''} = await SPELLINGS[kind].spell(parcel);
      if (turn === this.#spellings) this.#showText(text, `${advice} ${contentsOf(parcel)}`);
    } catch (error) {
      if (turn === this.#spellings) this.#showText('', /** @type {Error} */ (error).message);
    }
  }

  /**
   * @param {string} text
   * @param {string} remark
   */
  #showText(text, remark) {
    this.#text = text;
    this.#box.value = text.length > LONGEST_SHOWN ? '' : text;
    this.#box.placeholder = text && `${sizeText(text.length)} of text, which is too much to show.`;
    byId('export-contents').textContent = remark;
    for (const id of ['copy', 'save-text']) byId(id, HTMLButtonElement).disabled = !text;
  }

  async #copy() {
    this.#box.select();
    try {
      await navigator.clipboard.writeText(this.#text);
      return 'Copied';
    } catch {
      return `The browser does not let this page copy. ${this.#box.value ? 'Press Ctrl+C.' : 'Download it instead.'}`;
    }
  }
}
