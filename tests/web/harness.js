// Starts the program and the browsers, and reads back what a page really shows.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdtempSync, rmSync} from 'node:fs';
import {connect, createServer} from 'node:net';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {pipeline} from 'node:stream';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {chromium, firefox} from 'playwright-core';
import {PNG} from 'pngjs';

const PROGRAM = process.env.SHADERCAST ?? fileURLToPath(new URL('../../build/shadercast', import.meta.url));
export const PATIENCE_MILLISECONDS = Number(process.env.PATIENCE ?? 60_000);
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

/** Gives the server once it has printed its address. `output` has all that it has printed. */
export async function serve(flags = [], port = 0) {
  const child = spawn(PROGRAM, ['serve', '--quiet', '--port', port, ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
    env: {XDG_CACHE_HOME: scratch, ...process.env},
  });
  const exited = once(child, 'exit');
  const server = {output: '', stop: (signal) => child.kill(signal) && exited};
  child.stdout.on('data', (text) => (server.output += text));
  const [url, taken] = await eventually(() => /http:[^\n]*:(\d+)(?=\/)/.exec(server.output).slice());
  return Object.assign(server, {url, port: Number(taken)});
}

export async function metric(server, name) {
  const text = await (await fetch(`${server.url}/metrics`)).text();
  return Number(new RegExp(`^shadercast_${name} (.*)`, 'm').exec(text)[1]);
}

/** A way to the server that can be cut, and while `down` is set takes no connections. */
export async function relayTo(server) {
  const sockets = new Set();
  const listener = createServer((near) => {
    if (relay.down) return near.destroy();
    const far = connect(server.port, '127.0.0.1');
    sockets.add(near);
    pipeline(near, far, near, () => sockets.delete(near));
    near.on('close', () => far.destroy());
  }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const relay = {
    url: `http://127.0.0.1:${listener.address().port}`,
    down: false,
    cut: () => sockets.forEach((socket) => socket.destroy()),
    stop: () => relay.cut() ?? listener.close(),
  };
  return relay;
}

const OFFLINE_FLAGS = [
  '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export const launch = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
    args: ['--disable-gpu', ...OFFLINE_FLAGS],
  });

// Firefox has no such flags. A proxy is not used for loopback, and with this one nothing else is reached or looked up.
export const launchFirefox = (proxyPort) =>
  firefox.launch({
    channel: 'moz-firefox',
    executablePath: process.env.FIREFOX ?? '/usr/bin/firefox-esr',
    firefoxUserPrefs: {
      'network.proxy.type': 1,
      'network.proxy.socks': '127.0.0.1',
      'network.proxy.socks_port': proxyPort,
      'network.proxy.socks5_remote_dns': true,
      'network.proxy.failover_direct': false,
      'network.proxy.allow_bypass': false,
      'network.dns.disabled': true,
    },
  });

export function pixelOf(png, across = 0.5, down = 0.5) {
  const {width, height, data} = PNG.sync.read(png);
  const at = 4 * (Math.floor(down * height) * width + Math.floor(across * width));
  return [...data.subarray(at, at + 3)];
}

/** The colour on the screen at a place in an element. */
export async function shown(page, selector = '#picture', across = 0.5, down = 0.5) {
  const {x, y, width, height} = await page.locator(selector).boundingBox();
  return pixelOf(await page.screenshot({clip: {x: x + across * width, y: y + down * height, width: 2, height: 2}}));
}

export function assertNear(color, expected) {
  assert.ok(
    color.every((channel, index) => Math.abs(channel - expected[index]) <= JPEG_LEVELS),
    `${color} is not ${expected}`,
  );
}

export const shows = (page, expected, ...place) =>
  eventually(async () => assertNear(await shown(page, ...place), expected));
