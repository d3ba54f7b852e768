// The list of errors and warnings. An error in the source stays until the source compiles; any other, until the next
// change that works.
import {Problem} from './api.js';
import {byId, element} from './dom.js';

/** @import {Diagnostic} from './api.js' */
/** @import {Editor} from './editor.js' */

export class Messages {
  #editor;
  /** @type {{source?: Error, other?: Error}} */
  #errors = {};
  /** @type {string[]} */
  #warnings = [];
  #note = '';

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  /**
   * @param {'source' | 'other'} kind
   * @param {unknown} [error] None clears the last one.
   */
  report(kind, error) {
    if (!error && !this.#errors[kind]) return;
    this.#errors[kind] = error instanceof Error ? error : undefined;
    this.remark();
  }

  /** Marks the errors on the text that the editor now holds. */
  remark() {
    this.#editor.mark(this.#errors.source instanceof Problem ? this.#errors.source.diagnostics : []);
    this.#draw();
  }

  /** @param {string[]} warnings */
  warn(warnings) {
    if (String(warnings) === String(this.#warnings)) return;
    this.#warnings = warnings;
    this.#draw();
  }

  /** @param {string} text What to say while there are no errors. */
  note(text) {
    this.#note = text;
    this.#draw();
  }

  /** @param {Diagnostic} diagnostic */
  #diagnosticItem(diagnostic) {
    const place = `${diagnostic.file}:${diagnostic.line}:${diagnostic.column}`;
    const link = element('button', {type: 'button', onclick: () => this.#editor.goTo(diagnostic)}, place);
    return element('li', {className: 'error'}, this.#editor.holds(diagnostic) ? link : `${place} `, diagnostic.message);
  }

  #draw() {
    const errors = [this.#errors.other, this.#errors.source].flatMap((error) => {
      if (error instanceof Problem && error.diagnostics.length)
        return error.diagnostics.map((each) => this.#diagnosticItem(each));
      return error ? [element('li', {className: 'error'}, error.message)] : [];
    });
    const warnings = this.#warnings.map((text) => element('li', {className: 'warning'}, text));
    const note = errors.length ? [] : [element('li', {className: 'note'}, this.#note)];
    byId('messages').replaceChildren(...errors, ...warnings, ...note);
  }
}
