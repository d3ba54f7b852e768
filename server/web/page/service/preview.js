// One live preview on the server, which is brought to the view that is wanted: views that come faster than it can
// follow are skipped, and a slow one is given up for a newer. It is made again when the server has forgotten it.
import {post} from './api.js';
import {Problem, address, call, connection, patiently} from './call.js';
import {formOf, keyOf} from './projects.js';

/** @import {Json, View} from './api.js' */
/** @typedef {View & {subject: string, seek: {time: number}}} Showing A new `seek` object sets the clock. */

const CHECK_MILLISECONDS = 1500;
const SILENCE_MILLISECONDS = 10_000;
const OVERTAKE_MILLISECONDS = 1000;
const BLANK = 'data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg"/>';

/** @param {unknown} value */
const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * The JSON merge patch that turns one into the other.
 * @param {Json} from
 * @param {Json} to
 * @returns {Json}
 */
function patchBetween(from, to) {
  const names = Object.keys({...from, ...to}).filter((name) => JSON.stringify(from[name]) !== JSON.stringify(to[name]));
  /** @param {string} name */
  const change = (name) =>
    isObject(from[name]) && isObject(to[name]) ? patchBetween(from[name], to[name]) : (to[name] ?? null);
  return Object.fromEntries(names.map((name) => [name, change(name)]));
}

/**
 * @param {Showing} from
 * @param {Showing} to
 */
function changeBetween(from, to) {
  const patch = patchBetween(from.request, to.request);
  const removed = [...from.files.keys()].filter((name) => !to.files.has(name));
  if (removed.length) patch.files = Object.fromEntries(removed.map((name) => [name, null]));
  if (from.seek !== to.seek) patch.time = to.seek.time;
  return {patch, files: new Map([...to.files].filter(([name, content]) => from.files.get(name) !== content))};
}

/**
 * What a patch cannot change and leave the rest as it is.
 * @param {Showing} view
 */
const originOf = ({subject, sets, request}) => JSON.stringify([subject, keyOf(sets), request.material?.shader]);

/**
 * @param {Showing} a
 * @param {Showing} b
 */
function isSame(a, b) {
  const {patch, files} = changeBetween(a, b);
  return originOf(a) === originOf(b) && !files.size && !Object.keys(patch).length;
}

export class Preview {
  /** The picture's warnings, joined by commas. */
  warnings = '';
  /** @type {Error | undefined} Why the view that is wanted is not shown. The one before plays on. */
  error;
  /** @type {Error | undefined} Why nothing is playing. */
  stopped;
  /** Called when anything here has changed. */
  onchange = () => {};

  #picture;
  #path = '';
  #clock = {seconds: 0, readAt: 0};
  /** @type {Showing | undefined} */
  #wanted;
  /** @type {Showing | undefined} The last that the server accepted or refused. */
  #settled;
  /** @type {Showing | undefined} The last that it accepted. */
  #shown;
  #unsure = false; // A change that was given up may have been made all the same.
  #streaming = false;
  #wake = () => {};

  /** @param {HTMLImageElement} picture */
  constructor(picture) {
    this.#picture = picture;
    picture.onerror = () => {
      this.#streaming = false;
      this.onchange();
    };
    // A browser allows six connections to a server, for all its tabs together.
    document.addEventListener('visibilitychange', () => this.#play());
    addEventListener('pagehide', () => this.#delete(this.#path));
    this.#run();
  }

  get busy() {
    return Boolean(this.#wanted) && this.#wanted !== this.#settled;
  }

  get streaming() {
    return this.#streaming;
  }

  get subject() {
    return this.#shown?.subject;
  }

  /** @param {{time: number}} seek The latest, which the server may not have had yet. */
  timeAfter(seek) {
    if (seek !== this.#shown?.seek) return seek.time;
    const playing = connection.online && !this.stopped && this.#shown.request.speed !== 0;
    return this.#clock.seconds + (playing ? (performance.now() - this.#clock.readAt) / 1000 : 0);
  }

  /** @param {Showing} view */
  show(view) {
    if (this.#wanted && isSame(this.#wanted, view)) return;
    this.#wanted = view;
    this.#wake();
  }

  /** The view that was wanted no longer is. */
  withdraw() {
    this.#wanted = this.error = undefined;
  }

  async #run() {
    for (;;) {
      if (this.busy && this.#wanted) {
        await this.#catchUp(this.#wanted);
      } else {
        await new Promise((resolve) => setTimeout((this.#wake = () => resolve(undefined)), CHECK_MILLISECONDS));
        if (!this.busy && this.#shown) await this.#check(this.#shown).catch((error) => this.#noteStopped(error));
      }
      this.onchange();
    }
  }

  /** @param {Showing} view */
  async #catchUp(view) {
    const overtaken = new AbortController();
    const {signal} = overtaken;
    const timer = setInterval(() => this.#wanted !== view && overtaken.abort(), OVERTAKE_MILLISECONDS);
    const error = await patiently(() => this.#send(view, signal), signal).catch((failure) => failure);
    clearInterval(timer);
    this.#unsure ||= signal.aborted;
    this.#settled = view;
    if (!error || this.#wanted === view) this.error = error;
  }

  /**
   * @param {Showing} view
   * @param {AbortSignal} signal
   */
  async #send(view, signal) {
    const shown = this.#shown;
    if (!shown || this.#unsure || originOf(shown) !== originOf(view)) return this.#create(view, signal);
    const {patch, files} = changeBetween(shown, view);
    try {
      this.#accept(await call(this.#path, {method: 'PATCH', body: formOf(files, patch), signal}), view);
      if (this.stopped) this.#play();
      return undefined;
    } catch (error) {
      this.#unsure = error instanceof Problem && error.unreachable;
      if (error instanceof Problem && error.status === 404) return this.#create(view, signal);
      throw error;
    }
  }

  /**
   * @param {Showing} view
   * @param {AbortSignal} [signal]
   */
  async #create(view, signal) {
    const request = {...view.request, time: this.timeAfter(view.seek)};
    const reply = await post('v1/previews', {...view, request}, signal);
    const old = this.#path;
    this.#path = `v1/previews/${(await reply.json()).id}`;
    this.#unsure = false;
    this.#accept(reply, view);
    this.#play();
    this.#delete(old);
  }

  /**
   * An <img> does not always say when its stream ends, and never why, so ask.
   * @param {Showing} shown
   */
  async #check(shown) {
    const reply = await call(this.#path, {signal: AbortSignal.timeout(SILENCE_MILLISECONDS)}).catch((error) => {
      if (!(error instanceof Problem) || error.status !== 404) throw error;
    });
    if (!reply) return document.hidden ? undefined : this.#create(shown);
    if (!this.stopped) this.#readClock(reply);
    if (document.hidden || (this.#streaming && reply.headers.get('Shadercast-Viewers') !== '0')) return undefined;
    const probe = new AbortController();
    await call(`${this.#path}/stream`, {signal: probe.signal}).catch((error) => {
      if (error.status) throw error; // Safari cannot fetch this media type at all.
    });
    probe.abort();
    return this.#play();
  }

  /** @param {Error} error */
  #noteStopped(error) {
    this.#streaming = false;
    if (!(error instanceof Problem && error.unreachable)) this.stopped = error;
  }

  #play() {
    if (!this.#path) return;
    this.stopped = undefined;
    this.#streaming = !document.hidden;
    this.#picture.src = document.hidden ? BLANK : address(`${this.#path}/stream`, {at: String(Date.now())});
    this.onchange();
  }

  /** @param {string} path */
  #delete(path) {
    if (path) call(path, {method: 'DELETE', keepalive: true}).catch(() => {});
  }

  /** @param {Response} reply */
  #readClock(reply) {
    this.#clock = {seconds: Number(reply.headers.get('Shadercast-Time')), readAt: performance.now()};
  }

  /**
   * @param {Response} reply
   * @param {Showing} view
   */
  #accept(reply, view) {
    this.#shown = view;
    this.warnings = decodeURIComponent(reply.headers.get('Shadercast-Warning') ?? '');
    this.#readClock(reply);
  }
}
