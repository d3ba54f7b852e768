// One live preview on the server. It remembers the last view that the server accepted, so it can make the preview
// again when the server has forgotten it, and it sends changes one at a time.
import {Problem, address, call, formOf, warningsOf} from './api.js';
import {sleep} from './dom.js';

/** @import {Files, Json, View} from './api.js' */

const CHECK_MILLISECONDS = 1500;

export class Preview {
  /** @type {View} */
  view = {request: {}, files: new Map()};
  /** @type {string[]} */
  warnings = [];
  online = true;
  /** Called when the view, the clock or `online` has changed. */
  onchange = () => {};

  #picture;
  #path = '';
  #clock = {seconds: 0, readAt: 0};
  /** @type {{key: string, task: () => Promise<void>, done: Promise<void>}[]} */
  #waiting = [];
  #last = Promise.resolve();

  /** @param {HTMLImageElement} picture */
  constructor(picture) {
    this.#picture = picture;
    setInterval(() => this.#enqueue('check', () => this.#check()).catch(() => {}), CHECK_MILLISECONDS);
    addEventListener('pagehide', () => this.#delete());
  }

  get started() {
    return this.#path !== '';
  }

  get paused() {
    return this.view.request.speed === 0;
  }

  get time() {
    const speed = this.online && this.started ? (this.view.request.speed ?? 1) : 0;
    return this.#clock.seconds + (speed * (performance.now() - this.#clock.readAt)) / 1000;
  }

  /**
   * Replaces the view. After a failure the old one plays on.
   * @param {View} view
   */
  open(view) {
    return this.#enqueue('open', () => this.#create(view));
  }

  /**
   * Applies a merge patch. It replaces a patch with the same key that is still waiting, so a drag never builds a backlog.
   * @param {string} key
   * @param {Json} patch
   * @param {Files} [files]
   */
  change(key, patch, files = new Map()) {
    return this.#enqueue(key, async () => {
      if (!this.started) return;
      const reply = await this.#callPreview({method: 'PATCH', body: formOf({request: patch, files})});
      this.#accept(reply, {request: await reply.json(), files: new Map([...this.view.files, ...files])});
    });
  }

  /**
   * @param {string} key
   * @param {() => Promise<void>} task
   */
  #enqueue(key, task) {
    const newest = this.#waiting.at(-1);
    if (newest?.key === key) {
      newest.task = task;
      return newest.done;
    }
    const done = this.#last
      .then(() => this.#runNext())
      .finally(() => {
        this.#picture.ariaBusy = String(this.#waiting.length > 0);
      });
    this.#picture.ariaBusy = 'true';
    this.#waiting.push({key, task, done});
    this.#last = done.catch(() => {});
    return done;
  }

  // While the server is away the queue waits, so what the user does meanwhile shows when it returns.
  async #runNext() {
    const next = this.#waiting.shift();
    for (;;) {
      try {
        return await next?.task();
      } catch (error) {
        if (!(error instanceof Problem && error.unreachable)) throw error;
        this.#setOnline(false);
        await sleep(CHECK_MILLISECONDS);
      }
    }
  }

  /** @param {View} view */
  async #create(view) {
    const reply = await call('v1/previews', {method: 'POST', body: formOf(view)});
    const {id} = await reply.json();
    const old = this.#path;
    this.#path = `v1/previews/${id}`;
    this.online = true;
    this.#play();
    this.#delete(old);
    this.#accept(reply, view);
  }

  /** @param {RequestInit} options */
  async #callPreview(options) {
    try {
      return await call(this.#path, options);
    } catch (error) {
      if (!(error instanceof Problem) || error.status !== 404) throw error;
      await this.#create({request: {...this.view.request, time: this.time}, files: this.view.files});
      return call(this.#path, options);
    }
  }

  // An <img> says nothing when its stream ends, so ask.
  async #check() {
    if (!this.started) return;
    await this.#callPreview({signal: AbortSignal.timeout(4 * CHECK_MILLISECONDS)});
    if (!this.online) this.#play();
    this.#setOnline(true);
  }

  #play() {
    this.#picture.src = address(`${this.#path}/stream`, {at: String(Date.now())});
  }

  #delete(path = this.#path) {
    if (path) call(path, {method: 'DELETE', keepalive: true}).catch(() => {});
  }

  /**
   * @param {Response} reply
   * @param {View} view
   */
  #accept(reply, view) {
    this.view = view;
    this.warnings = warningsOf(reply);
    this.#clock = {seconds: Number(reply.headers.get('Shadercast-Time')), readAt: performance.now()};
    this.onchange();
  }

  /** @param {boolean} online */
  #setOnline(online) {
    this.#clock = {seconds: this.time, readAt: performance.now()};
    this.online = online;
    this.onchange();
  }
}
