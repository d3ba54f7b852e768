// The source panel: which of the picture's shaders and includes the editor shows, and what it may do to that one.
import {byId, element, saveAs} from '../dom.js';
import {Problem, callForJson, patiently} from '../service/call.js';
import {contentOf} from '../service/projects.js';
import {canRevert, reverted, withEdit} from '../work/edits.js';
import {baseName, isA, stemOf} from '../work/kinds.js';
import {isEffect, isMaterial, lookOf, setWith, subjectKey} from '../work/work.js';
import {Editor} from './editor.js';

/** @import {Diagnostic} from '../service/call.js' */
/** @import {Source} from '../work/edits.js' */
/** @import {History} from '../work/history.js' */
/** @import {Inspection, Session} from '../work/session.js' */
/** @import {Work} from '../work/work.js' */

const MOST_TEXTS = 50;

/** @param {unknown} error */
const diagnosticsOf = (error) => (error instanceof Problem ? error.diagnostics : []);

/**
 * @param {Work} work
 * @param {string} name
 */
const isOwn = (work, name) => Object.hasOwn(work.sources, name) || Boolean(setWith(work, name));

/**
 * The inspection, if it is of the shader that the work has now.
 * @param {Work} work
 * @param {Inspection} [inspection]
 */
const ofThisShader = (work, inspection) =>
  inspection && lookOf(inspection.work).shader === lookOf(work).shader ? inspection : undefined;

/**
 * The subject's shader, and then the others that the user has.
 * @param {Work} work
 * @param {Inspection} [latest]
 * @returns {string[]}
 */
function sourceNames(work, latest) {
  const {shader_file: reported, files = []} = latest?.report ?? {};
  const faulty = diagnosticsOf(latest?.error).map(({file}) => file);
  const own = [...files, ...faulty].filter((name) => isA(name, 'shader', 'include') && isOwn(work, name));
  const named = isEffect(work) ? `${work.subject}.shader` : isA(work.subject, 'shader', 'graph') && work.subject;
  const main =
    lookOf(work).shader ?? (named || (isMaterial(work) || isA(reported ?? '', 'graph') ? reported : undefined));
  return [...new Set([...(main ? [main] : []), ...own])];
}

export class SourcePanel {
  #history;
  #session;
  #editor;
  #picker = byId('file-name', HTMLSelectElement);
  #chosen = {subject: '', name: ''};
  /** @type {Source | undefined} What the editor holds, if it may be edited. */
  #source;
  #shown = {label: '', text: '', marks: ''};
  /** @type {Map<string, string | undefined>} Texts that take a while to get. */
  #texts = new Map();
  /** @type {Diagnostic | undefined} */
  #destination;

  /**
   * @param {History} history
   * @param {Session} session
   */
  constructor(history, session) {
    this.#history = history;
    this.#session = session;
    this.#editor = new Editor(
      (text) => {
        this.#shown.text = text;
        if (this.#source) history.commit(withEdit(history.now, this.#source, text), 'typing');
      },
      (steps) => history.go(steps),
    );
    this.#picker.onchange = () => this.#choose(this.#picker.value);
    byId('find').onclick = () => this.#editor.find();
    byId('save-source').onclick = () =>
      saveAs(new Blob([this.#shown.text]), baseName(this.#picker.value).replace(/graph$/i, ''));
    byId('revert').onclick = () => history.commit(reverted(history.now, this.#picker.value));
  }

  /** @param {Diagnostic} diagnostic */
  holds({file}) {
    return [...this.#picker.options].some(({value}) => value === file);
  }

  /** @param {Diagnostic} diagnostic */
  goTo(diagnostic) {
    this.#destination = diagnostic;
    this.#choose(diagnostic.file);
  }

  update() {
    const work = this.#history.now;
    const latest = ofThisShader(work, this.#session.latest);
    const names = sourceNames(work, latest);
    const chosen = this.#chosen.subject === work.subject && this.#chosen.name;
    // An include that is being edited stays, even while a fault keeps the compiler from reading it.
    if (chosen && !names.includes(chosen) && Object.hasOwn(work.sources, chosen) && isA(chosen, 'include'))
      names.push(chosen);
    const name = chosen && names.includes(chosen) ? chosen : (names[0] ?? '');
    const isMain = isMaterial(work) && name === names[0];
    const isBuiltIn = isMain && isEffect(work) && !lookOf(work).shader;
    const isFile = !isBuiltIn && !isA(name, 'graph') && isOwn(work, name);
    const original = this.#originalOf(work, name, isFile, latest);
    const text = isFile ? (work.sources[name] ?? original) : original;

    this.#source =
      text !== undefined && (isFile || isMain) ? {name, original: original ?? '', isMain, isFile} : undefined;
    this.#editor.allowEdits(Boolean(this.#source));
    this.#drawBar(work, names, name);
    this.#show(`${subjectKey(work)} ${stemOf(name)}`, text);
    byId('save-source').hidden = byId('find').hidden = text === undefined;
    byId('no-source').hidden = text !== undefined || !latest || isFile || isBuiltIn;
    this.#mark(diagnosticsOf(this.#session.error).filter(({file}) => file === name));
    if (this.#destination && text !== undefined) this.#editor.goTo(this.#destination);
    if (text !== undefined) this.#destination = undefined;
  }

  /** @param {string} name */
  #choose(name) {
    this.#chosen = {subject: this.#history.now.subject, name};
    this.update();
  }

  /**
   * @param {Work} work
   * @param {string} name
   * @param {boolean} isFile
   * @param {Inspection} [latest]
   * @returns {string | undefined} Undefined if it has none, or until it has come.
   */
  #originalOf(work, name, isFile, latest) {
    const set = isFile && setWith(work, name);
    if (set) return this.#text(`${set.id} ${name}`, async () => (await contentOf(set, name)).text());
    if (isEffect(work))
      return this.#text(work.subject, async () => (await callForJson(`v1/effects/${work.subject}`)).source);
    return isFile ? undefined : latest?.report.source;
  }

  /**
   * @param {string} key
   * @param {() => Promise<string>} get
   */
  #text(key, get) {
    if (this.#texts.has(key)) return this.#texts.get(key);
    for (const old of [...this.#texts.keys()].slice(0, -MOST_TEXTS)) this.#texts.delete(old);
    this.#texts.set(key, undefined);
    patiently(get).then(
      (text) => {
        this.#texts.set(key, text);
        this.update();
      },
      () => {}, // The inspection fails too, and says why.
    );
    return undefined;
  }

  /**
   * @param {Work} work
   * @param {string[]} names
   * @param {string} name
   */
  #drawBar(work, names, name) {
    /** @param {string} each */
    const labelOf = (each) => (isA(each, 'graph') ? `${baseName(each)} (generated)` : baseName(each));
    if (String([...this.#picker.options].map(({value}) => value)) !== String(names))
      this.#picker.replaceChildren(...names.map((value) => element('option', {value}, labelOf(value))));
    this.#picker.value = name;
    this.#picker.hidden = !names.length;
    byId('revert').hidden = !canRevert(work, name);
  }

  /**
   * @param {string} label
   * @param {string} [text] While there is none, a file keeps the text that it had.
   */
  #show(label, text = label === this.#shown.label ? this.#shown.text : '') {
    if (text === this.#shown.text && label === this.#shown.label) return;
    const afresh = label !== this.#shown.label || !this.#shown.text;
    this.#shown = {label, text, marks: ''};
    this.#editor.show(text, afresh);
  }

  /** @param {Diagnostic[]} diagnostics */
  #mark(diagnostics) {
    const marks = JSON.stringify(diagnostics);
    if (marks !== this.#shown.marks) this.#editor.mark(diagnostics);
    this.#shown.marks = marks;
  }
}
