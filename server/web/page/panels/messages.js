// The list of errors and warnings. What is said of an action, such as opening files, stays until the next change.
import {byId, element} from '../dom.js';
import {Problem} from '../service/call.js';

/** @import {Diagnostic} from '../service/call.js' */
/** @typedef {{holds: (diagnostic: Diagnostic) => boolean, goTo: (diagnostic: Diagnostic) => void}} Sources */
/** @typedef {{errors: (Error | undefined)[], warnings: string[], note: string}} State */

/**
 * Browsers join a reply's warnings with commas, which warnings hold too. Those that are known can be told apart.
 * @param {string} joined
 * @param {string[]} known
 */
export function warningsIn(joined, known = []) {
  const whole = known.filter((warning) => joined.includes(warning));
  const rest = whole.reduce((text, warning) => text.replace(warning, ''), joined).replace(/^(, )+|(, )+$/g, '');
  return rest ? [...whole, rest] : whole;
}

export class Messages {
  #sources;
  /** @type {State} */
  #state = {errors: [], warnings: [], note: ''};
  /** @type {[string, string][]} Each one's class and text. */
  #notices = [];
  #drawn = '';

  /** @param {Sources} sources */
  constructor(sources) {
    this.#sources = sources;
  }

  /** @param {string} text */
  refuse = (text) => this.#notice('error', text);
  /** @param {string} text */
  tell = (text) => this.#notice('warning', text);

  clearNotices() {
    this.#notices = [];
    this.update(this.#state);
  }

  /** @param {State} state */
  update(state) {
    this.#state = state;
    const errors = state.errors.flatMap((error) => {
      if (error instanceof Problem && error.diagnostics.length)
        return error.diagnostics.map((each) => this.#diagnosticItem(each));
      return error ? [element('li', {className: 'error'}, error.message)] : [];
    });
    const items = [
      ...this.#notices.map(([className, text]) => element('li', {className}, text)),
      ...errors,
      ...state.warnings.map((text) => element('li', {className: 'warning'}, text)),
      ...(state.note ? [element('li', {className: 'note'}, state.note)] : []),
    ];
    // A screen reader reads out whatever is put here.
    const drawn = JSON.stringify(items.map((item) => [item.textContent, item.childElementCount]));
    if (drawn !== this.#drawn) byId('messages').replaceChildren(...items);
    this.#drawn = drawn;
  }

  /**
   * @param {string} className
   * @param {string} text
   */
  #notice(className, text) {
    this.#notices = [...this.#notices.filter(([, each]) => each !== text), [className, text]];
    this.update(this.#state);
  }

  /** @param {Diagnostic} diagnostic */
  #diagnosticItem(diagnostic) {
    const {file, line, column, message} = diagnostic;
    if (!line) return element('li', {className: 'error'}, message);
    const place = `${file}:${line}:${column}`;
    const link = element('button', {type: 'button', onclick: () => this.#sources.goTo(diagnostic)}, place);
    return element('li', {className: 'error'}, this.#sources.holds(diagnostic) ? link : `${place} `, message);
  }
}
