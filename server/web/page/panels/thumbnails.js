// Draws the grid's pictures: only those in sight, and few enough at once to leave connections for the preview.
import {showBlob, sleep, untilVisible, whileVisible} from '../dom.js';
import {render} from '../service/api.js';
import {Problem, patiently} from '../service/call.js';

/** @import {View} from '../service/api.js' */
/** @typedef {{key: string, view: () => View}} Subject Pictures of one key are the same. */

const LANES = 2;
const MOST_KEPT = 2000;
const TURN_MILLISECONDS = 4000;
const BUSY_MILLISECONDS = 1000;

export class Thumbnails {
  /** @type {WeakMap<Element, Subject>} */
  #subjects = new WeakMap();
  /** @type {Set<HTMLElement>} Tiles that are in sight and have no picture, the next to be drawn first. */
  #waiting = new Set();
  /** @type {Map<HTMLElement, AbortController>} */
  #drawing = new Map();
  /** @type {WeakSet<Element>} Those that have had one turn, and did not finish in it. */
  #slow = new WeakSet();
  /** @type {Map<string, Blob | Error>} */
  #kept = new Map();
  #observer = new IntersectionObserver((entries) => this.#noteSight(entries));

  /**
   * @param {HTMLElement} tile It holds an <img>.
   * @param {Subject} subject
   */
  add(tile, subject) {
    this.#subjects.set(tile, subject);
    this.#observer.observe(tile);
  }

  clear() {
    this.#observer.disconnect();
    this.#waiting.clear();
    for (const tile of [...this.#drawing.keys()]) this.#stop(tile);
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #noteSight(entries) {
    for (const {target, isIntersecting} of entries) {
      const tile = /** @type {HTMLElement} */ (target);
      const kept = this.#kept.get(this.#subjects.get(tile)?.key ?? '');
      if (!isIntersecting) this.#stop(tile);
      else if (kept) this.#show(tile, kept);
      else if (!this.#drawing.has(tile)) this.#waiting.add(tile);
    }
    this.#startSome();
  }

  /** @param {HTMLElement} tile */
  #stop(tile) {
    this.#waiting.delete(tile);
    this.#drawing.get(tile)?.abort();
    this.#drawing.delete(tile);
  }

  #startSome() {
    for (const tile of [...this.#waiting].slice(0, LANES - this.#drawing.size)) {
      const stopped = new AbortController();
      this.#waiting.delete(tile);
      this.#drawing.set(tile, stopped);
      this.#draw(tile, stopped.signal).then((finished) => {
        if (stopped.signal.aborted) return;
        this.#drawing.delete(tile);
        if (!finished) this.#waiting.add(tile);
        this.#startSome();
      });
    }
  }

  /**
   * One that is slow goes to the back once, so that it holds up no others.
   * @param {HTMLElement} tile
   * @param {AbortSignal} stopped
   */
  async #draw(tile, stopped) {
    await untilVisible();
    const {key, view} = /** @type {Subject} */ (this.#subjects.get(tile));
    const turn = new AbortController();
    const signal = AbortSignal.any([stopped, turn.signal, whileVisible()]);
    const timer = setTimeout(() => {
      if (this.#slow.has(tile) || [...this.#waiting].every((other) => this.#slow.has(other))) return;
      this.#slow.add(tile);
      turn.abort();
    }, TURN_MILLISECONDS);
    const result = await patiently(() => render(view(), signal), signal).catch((error) => error);
    clearTimeout(timer);
    const busy = result instanceof Problem && result.status === 429;
    if (busy) await sleep(BUSY_MILLISECONDS);
    if (signal.aborted || busy) return false;
    for (const old of [...this.#kept.keys()].slice(0, -MOST_KEPT)) this.#kept.delete(old);
    this.#kept.set(key, result);
    this.#show(tile, result);
    return true;
  }

  /**
   * @param {HTMLElement} tile
   * @param {Blob | Error} result
   */
  #show(tile, result) {
    this.#observer.unobserve(tile);
    if (result instanceof Blob) return showBlob(/** @type {HTMLImageElement} */ (tile.querySelector('img')), result);
    tile.classList.add('failed');
    tile.title += `\n${result.message}`;
    return undefined;
  }
}
