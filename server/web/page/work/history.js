// The work's earlier and later states.

/** @import {Work} from './work.js' */

const MOST_STEPS = 200;
const GESTURE_MILLISECONDS = 1000;

export class History {
  /** Called when `now` is another. */
  onchange = () => {};

  #gesture = {name: '', at: 0};

  /**
   * @param {Work[]} steps
   * @param {number} index
   */
  constructor(steps, index) {
    this.steps = steps;
    this.index = index;
  }

  get now() {
    return this.steps[this.index];
  }

  /**
   * @param {Work} work
   * @param {string} [gesture] Changes of one name, close together, are one step: a drag, or a burst of typing.
   */
  commit(work, gesture = '') {
    if (work === this.now) return;
    const at = performance.now();
    const continues = gesture && gesture === this.#gesture.name && at - this.#gesture.at < GESTURE_MILLISECONDS;
    this.steps = [...this.steps.slice(0, this.index + (continues ? 0 : 1)), work].slice(-MOST_STEPS);
    this.index = this.steps.length - 1;
    this.#gesture = {name: gesture, at};
    this.onchange();
  }

  /** @param {number} steps */
  canGo(steps) {
    return this.index + steps in this.steps;
  }

  /** @param {number} steps -1 undoes, and 1 redoes. */
  go(steps) {
    if (!this.canGo(steps)) return;
    this.index += steps;
    this.#gesture.name = '';
    this.onchange();
  }
}
