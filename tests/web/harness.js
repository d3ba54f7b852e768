// Starts the program and Chromium, and reads back what the page really shows.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdtempSync, rmSync} from 'node:fs';
import {createServer} from 'node:net';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {chromium} from 'playwright-core';
import {PNG} from 'pngjs';

const PROGRAM = process.env.SHADERCAST ?? fileURLToPath(new URL('../../build/shadercast', import.meta.url));
const PATIENCE_MILLISECONDS = 30_000;
const JPEG_LEVELS = 12;

export const scratch = mkdtempSync(join(tmpdir(), 'shadercast-web-'));
process.on('exit', () => rmSync(scratch, {recursive: true}));

/** Tries `check` until it stops throwing. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MILLISECONDS; ; await sleep(60)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const {port} = listener.address();
  await once(listener.close(), 'close');
  return port;
}

export async function serve(flags = [], port = undefined) {
  port ??= await freePort();
  const child = spawn(PROGRAM, ['serve', '--port', port, ...flags], {
    stdio: 'ignore',
    env: {XDG_CACHE_HOME: scratch, ...process.env},
  });
  const exited = once(child, 'exit');
  const url = `http://127.0.0.1:${port}`;
  await eventually(() => fetch(`${url}/healthz`));
  return {url, port, stop: (signal) => child.kill(signal) && exited};
}

export const launch = () =>
  chromium.launch({executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium', args: ['--disable-gpu']});

export function pixelOf(png, across = 0.5, down = 0.5) {
  const {width, height, data} = PNG.sync.read(png);
  const at = 4 * (Math.floor(down * height) * width + Math.floor(across * width));
  return [...data.subarray(at, at + 3)];
}

/** The colour on the screen at the middle of an element. */
export async function shown(page, selector = '#picture') {
  const {x, y, width, height} = await page.locator(selector).boundingBox();
  return pixelOf(await page.screenshot({clip: {x: x + width / 2, y: y + height / 2, width: 2, height: 2}}));
}

export function assertNear(color, expected) {
  assert.ok(
    color.every((channel, index) => Math.abs(channel - expected[index]) <= JPEG_LEVELS),
    `${color} is not ${expected}`,
  );
}

export const shows = (page, expected, selector) =>
  eventually(async () => assertNear(await shown(page, selector), expected));

export function plainPng(color) {
  const png = new PNG({width: 4, height: 4});
  png.data.fill(Buffer.from([...color, 255]));
  return PNG.sync.write(png);
}

export async function drop(page, selector, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], fileName));
      return transfer;
    },
    [name, [...Buffer.from(content)]],
  );
  await page.dispatchEvent(selector, 'drop', {dataTransfer});
}
