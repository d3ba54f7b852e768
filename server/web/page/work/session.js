// Makes the server follow the work. A change to what is compiled or staged is inspected first, which tells what
// properties there are. Meanwhile, and if that fails, the last sources that compiled are drawn with the present values.
import {sleep} from '../dom.js';
import {inspect} from '../service/api.js';
import {Problem, patiently} from '../service/call.js';
import {isA} from './kinds.js';
import {withStagingKept} from './staging.js';
import {declarationOf, ownValues} from './values.js';
import {isEffect, lookOf, subjectKey, viewOf, withLook} from './work.js';

/** @import {Json, View} from '../service/api.js' */
/** @import {Preview} from '../service/preview.js' */
/** @import {History} from './history.js' */
/** @import {Property} from './values.js' */
/** @import {Work} from './work.js' */
/** @typedef {{name: string, title: string, description: string, properties: Property[]}} Effect */
/** @typedef {{time: number, paused: boolean}} Clock */
/**
 * @typedef {object} Inspection
 * @property {Work} work
 * @property {Json} report Made without the user's values, so each `value` is the one that a reset gives.
 * @property {Json} defaults Values that hide those of an effect's stage.
 * @property {Error} [error]
 */

const TYPING_PAUSE_MILLISECONDS = 200;
const FRAMING_PAUSE_MILLISECONDS = 250;

/** @param {Work} work */
function stagedFields(work) {
  const {camera} = lookOf(work).view;
  return {camera: camera?.name ? {name: camera.name} : undefined, lights: undefined, background: undefined};
}

/**
 * What an inspection depends on.
 * @param {Work} work
 * @param {Json} size
 */
function structureOf(work, size) {
  const {request} = viewOf(work, {}, {...stagedFields(work), ...size});
  return [work.sources, work.project, work.files, JSON.stringify(request)];
}

/**
 * The defaults that the user has changed in an effect's source, which its stage would otherwise override.
 * @param {Work} work
 * @param {Effect} effect
 * @param {Property[]} properties
 */
function changedDefaults(work, effect, properties = []) {
  const was = new Map(effect.properties.map((property) => [property.name, declarationOf(work, property)]));
  const changed = properties.filter((each) => was.has(each.name) && was.get(each.name) !== declarationOf(work, each));
  return Object.fromEntries(
    changed.map(({name, type, default: value}) => [name, type === 'texture' ? {file: value || 'gray'} : value]),
  );
}

export class Session {
  /** @type {Inspection | undefined} The subject's latest. */
  latest;
  /** @type {Inspection | undefined} The subject's latest that compiled. */
  compiled;
  /** @type {View | undefined} What the picture should show, without its size and time. */
  view;
  paused = false;
  /** Called when anything here has changed. */
  onchange = () => {};

  #history;
  #preview;
  #effects;
  #subject = '';
  #size = {};
  #seek = {time: 0};
  /** @type {unknown[]} */
  #structure = [];
  /** @type {AbortController | undefined} */
  #inspecting;
  #inspected = Promise.resolve();
  /** @type {{asked?: string, report?: Json, overtaken?: AbortController}} */
  #framing = {};

  /**
   * @param {History} history
   * @param {Preview} preview
   * @param {Effect[]} effects
   */
  constructor(history, preview, effects) {
    this.#history = history;
    this.#preview = preview;
    this.#effects = effects;
  }

  get busy() {
    return Boolean(this.#inspecting) || this.#preview.busy;
  }

  /** Why the picture is not that of the work. */
  get error() {
    return this.latest?.error ?? (this.view && this.#preview.error);
  }

  /** Whether the picture is of this subject, and not of one that was open before. */
  get showsSubject() {
    return this.#preview.subject === this.#subject;
  }

  /** @returns {Clock} */
  get clock() {
    return {time: this.#preview.timeAfter(this.#seek), paused: this.paused};
  }

  /** The camera that the stage has placed. */
  get stagedCamera() {
    const report = this.#staged;
    return report?.camera && {...report.scene.camera, ...report.camera};
  }

  get #staged() {
    return this.#framing.report ?? this.compiled?.report;
  }

  /** Waits until `latest` is of the work as it is now. */
  async inspected() {
    while (this.#inspecting) await this.#inspected;
  }

  /** @param {Partial<Clock>} clock */
  setClock({time, paused = this.paused}) {
    if (time !== undefined) this.#seek = {time};
    this.paused = paused;
    this.update();
  }

  /** @param {{width: number, height: number}} size */
  resize(size) {
    this.#size = size;
    this.update();
  }

  /** Call it when the work has changed. */
  update() {
    const work = this.#history.now;
    if (subjectKey(work) !== this.#subject) this.#beginSubject(subjectKey(work));
    const structure = structureOf(work, this.#size);
    if (structure.some((part, index) => part !== this.#structure[index])) {
      const typed = Boolean(this.latest) && work.sources !== this.#structure[0];
      this.#structure = structure;
      this.#inspected = this.#inspect(work, typed);
    }
    this.#draw(work);
    this.onchange();
  }

  /** @param {string} subject */
  #beginSubject(subject) {
    this.#subject = subject;
    this.latest = this.view = undefined;
    this.#setCompiled(undefined);
    this.#seek = {time: 0};
    this.paused = false;
    this.#preview.withdraw();
  }

  /** @param {Inspection} [inspection] */
  #setCompiled(inspection) {
    this.compiled = inspection;
    this.#framing.overtaken?.abort();
    this.#framing = {};
  }

  /**
   * Values can change the staging, as when it steps back from a displaced mesh, and an orbit must start from there.
   * @param {View} view With no camera of the user's.
   */
  async #findFraming(view) {
    const asked = JSON.stringify(view.request.material?.properties);
    if (asked === this.#framing.asked) return;
    this.#framing.overtaken?.abort();
    const overtaken = new AbortController();
    this.#framing = {asked, overtaken, report: asked ? this.#framing.report : undefined};
    if (!asked) return;
    await sleep(FRAMING_PAUSE_MILLISECONDS);
    const report = await inspect(view, overtaken.signal).catch(() => undefined);
    if (overtaken.signal.aborted) return;
    this.#framing.report = report?.camera && report;
    this.update();
  }

  /**
   * @param {Work} work
   * @param {boolean} typed
   */
  async #inspect(work, typed) {
    this.#inspecting?.abort();
    const {signal} = (this.#inspecting = new AbortController());
    if (typed) await sleep(TYPING_PAUSE_MILLISECONDS);
    /** @type {Inspection} */
    const inspection = await patiently(() => this.#inspectionOf(work, signal), signal).catch((error) => ({
      work,
      report: {},
      defaults: {},
      error,
    }));
    if (signal.aborted) return;
    this.#inspecting = undefined;
    this.latest = inspection;
    if (!inspection.error) this.#setCompiled(inspection);
    this.update();
  }

  /**
   * @param {Work} work
   * @param {AbortSignal} signal
   * @returns {Promise<Inspection>}
   */
  async #inspectionOf(work, signal) {
    const fields = {...stagedFields(work), ...this.#size};
    const edited = isEffect(work) && lookOf(work).shader && this.#effects.find(({name}) => name === work.subject);
    const bare = edited && (await inspect(viewOf(work, {}, {...fields, staging: undefined}), signal));
    const defaults = edited && bare ? changedDefaults(work, edited, bare.properties) : {};
    const report = bare && bare.diagnostics.length ? bare : await inspect(viewOf(work, defaults, fields), signal);
    const {diagnostics} = report;
    const error = diagnostics.length ? new Problem(422, {detail: diagnostics[0].message, diagnostics}) : undefined;
    return {work, report, defaults, error};
  }

  /** @param {Work} work */
  #draw(work) {
    if (!this.compiled) return;
    const {work: good, report, defaults} = this.compiled;
    if (this.#inspecting && (work.files !== good.files || work.project !== good.project)) return;
    const drawn = withLook(good, {...lookOf(work), shader: lookOf(good).shader});
    const view = (this.view = viewOf(drawn, {...defaults, ...ownValues(work, report.properties)}));
    for (const [name, blob] of work.files === good.files ? [] : work.files.blobs)
      if (isA(name, 'picture', 'model') && blob !== good.files.blobs.get(name)) view.files.set(name, blob);
    this.#findFraming({...view, request: {...view.request, ...stagedFields(work), ...this.#size}});
    if (view.request.camera?.position) view.request = withStagingKept(view.request, this.#staged ?? report);
    const request = {...view.request, ...this.#size, speed: this.paused ? 0 : undefined};
    this.#preview.show({...view, request, subject: this.#subject, seek: this.#seek});
  }
}
