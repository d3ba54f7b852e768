// What a user does on the page. The tests share one browser and one server, and each has a profile of its own.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {after, before, test} from 'node:test';
import {deflateSync, inflateSync} from 'node:zlib';
import {PATIENCE_MILLISECONDS, eventually, launch, serve, shows} from './harness.js';

const VIEWPORT = {width: 1120, height: 480};

export const shared = {};

before(async () => {
  // No frame times out, so one that is endless stops only if it is cancelled.
  [shared.server, shared.browser] = await Promise.all([serve(['--timeout', '1000']), launch()]);
});

after(async () => {
  await shared.browser?.close();
  await shared.server?.stop('SIGKILL');
});

export const requestIn = (link) => JSON.parse(inflateSync(Buffer.from(link.split('#view=')[1], 'base64')));

export class Tab {
  constructor(page) {
    this.page = page;
  }

  go = (url = shared.server.url) => this.page.goto(url, {waitUntil: 'domcontentloaded'});
  reload = () => this.page.reload({waitUntil: 'domcontentloaded'});
  button = (name) => this.page.getByRole('button', {name, exact: true});
  click = (name) => this.button(name).click();
  slider = (name = 'Level') => this.page.getByRole('slider', {name});
  field = (name) => this.page.getByLabel(name, {exact: true});
  tile = (name) => this.page.locator('#grid button').filter({has: this.page.getByText(name, {exact: true})});
  tiles = () => this.page.locator('#grid button:not([hidden]) span').allTextContents();
  shows = (color, ...place) => shows(this.page, color, ...place);
  says = (hasText) => this.page.locator('#messages li', {hasText}).first().waitFor();
  isIn = (state) => this.page.locator(`#connection[data-state="${state}"]`).waitFor();
  isTitled = (name) => this.page.getByRole('heading', {name, exact: true}).waitFor();
  source = () => this.page.evaluate(() => document.querySelector('.CodeMirror').CodeMirror.getValue());
  holds = (text) => eventually(async () => assert.ok((await this.source()).includes(text), `no ${text} in the editor`));
  hasValue = (name, value) => eventually(async () => assert.equal(await this.field(name).inputValue(), value));

  /** Waits until the picture has caught up with the work. */
  settled = () => this.page.locator('#picture[aria-busy="false"]').waitFor({state: 'attached'});

  /** Opens the page on a link, which spares the machine the first effect. A string is a shader's source. */
  async start(what, url = shared.server.url) {
    const request = typeof what === 'string' ? {material: {shader: 'a.shader'}, files: {'a.shader': what}} : what;
    const packed = deflateSync(JSON.stringify({speed: 0, ...request})).toString('base64');
    await this.go(`${url}/#view=${packed}`);
    await this.page.waitForFunction(() => !location.hash);
    await this.settled();
  }

  async drop(files, selector = 'header') {
    const dataTransfer = await this.page.evaluateHandle(
      (entries) => {
        const transfer = new DataTransfer();
        for (const [name, base64] of entries)
          transfer.items.add(new File([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))], name));
        return transfer;
      },
      Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString('base64')]),
    );
    await this.page.dispatchEvent(selector, 'drop', {dataTransfer});
  }

  async choose(button, paths) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.click(button)]);
    await chooser.setFiles(paths);
  }

  async openFolder(path) {
    await this.click('Files');
    await this.choose('Open a folder', path);
  }

  /** Types over a text in the editor, or over all of it. */
  async type(replacement, text = '') {
    await this.holds(text || 'Shader');
    await this.page.evaluate((sought) => {
      const editor = document.querySelector('.CodeMirror').CodeMirror;
      const start = editor.getValue().indexOf(sought);
      editor.focus();
      editor.setSelection(editor.posFromIndex(start), editor.posFromIndex(sought ? start + sought.length : Infinity));
    }, text);
    await this.page.keyboard.insertText(replacement);
    await this.holds(replacement);
  }

  /** Leaves the dialog open. */
  async spell(kind) {
    await this.click('Export');
    await this.field('Size').selectOption('256 × 256');
    await this.field('Copy as').selectOption(kind);
    const start = {link: 'http', json: '{', curl: 'curl', img: '<img'}[kind];
    return eventually(async () => {
      const value = await this.field('Text to copy').inputValue();
      assert.ok(value.startsWith(start), await this.page.locator('#export-contents').textContent());
      return value;
    });
  }

  async exported(kind) {
    const text = await this.spell(kind);
    await this.click('Close');
    return text;
  }

  async download(button) {
    await this.click('Export');
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.click(button)]);
    await this.click('Close');
    return readFileSync(await file.path());
  }

  /** A headless browser's tabs are all visible, so tell the page what a real one would. */
  setHidden = (hidden) =>
    this.page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', {value, configurable: true});
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
}

/** Runs `action` with a tab in a new profile, and fails if any page in it throws or shows a dialog. */
export async function withProfile(browser, options, action) {
  const context = await browser.newContext({viewport: VIEWPORT, ...options});
  const faults = [];
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const newTab = async () => {
    const page = await context.newPage();
    page.on('pageerror', (error) => faults.push(error));
    page.on('dialog', (dialog) => (dialog.type() === 'alert' && faults.push(dialog.message()), dialog.accept()));
    return new Tab(page);
  };
  try {
    await action(await newTab(), newTab);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** `action` gets a tab, and an object with `newTab`, and `own`, which stops a server or a relay after the test. */
export function pageTest(name, action, options = {}) {
  test(name, (context) => {
    const own = async (starting) => {
      const server = await starting;
      context.after(() => server.stop('SIGKILL'));
      return server;
    };
    return withProfile(shared.browser, options, (tab, newTab) => action(tab, {newTab, own}));
  });
}
