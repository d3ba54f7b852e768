// The preview page as a user meets it. The steps share one page, and each builds on those before.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {after, before, test} from 'node:test';
import {assertNear, drop, eventually, launch, pixelOf, plainPng, scratch, serve, shown, shows} from './harness.js';

const SWATCH = readFileSync(new URL('../data/web/swatch.shader', import.meta.url), 'utf8');
const MAT = readFileSync(new URL('../data/web/plain.mat', import.meta.url), 'utf8');
const EDITED_LINE = SWATCH.split('\n').findIndex((line) => line.includes('tests edit')) + 1;
const WHITE = [255, 255, 255];
const GREEN = [0, 255, 0];
const BLUE = [0, 0, 255];
const RED = [255, 0, 0];
const HALF = 188; // Half of white's light, in sRGB.

let server, browser, page;
const pageErrors = [];

before(async () => {
  [server, browser] = await Promise.all([serve(), launch()]);
  page = await browser.newPage({viewport: {width: 1120, height: 480}});
  page.on('pageerror', (error) => pageErrors.push(error));
  page.on('dialog', (dialog) => pageErrors.push(dialog.message()));
});

after(async () => {
  await browser?.close();
  await server?.stop();
  assert.deepEqual(pageErrors, []);
});

let broken = false;

/** Once a step has failed, the rest would only wait out their time. */
function step(name, action) {
  test(name, async (context) => {
    if (broken) return context.skip('an earlier step failed');
    broken = true;
    await action(context);
    broken = false;
  });
}

const slider = () => page.getByRole('slider', {name: '<i>Level</i>'});

async function retypeEditedLine(text) {
  await page.evaluate((line) => {
    const editor = document.querySelector('.CodeMirror').CodeMirror;
    editor.setSelection({line, ch: 0}, {line});
    editor.focus();
  }, EDITED_LINE - 1);
  await page.keyboard.insertText(text);
}

async function replaceInSource(text, replacement) {
  await page.evaluate(
    ([from, to]) => {
      const editor = document.querySelector('.CodeMirror').CodeMirror;
      const start = editor.getValue().indexOf(from);
      editor.replaceRange(to, editor.posFromIndex(start), editor.posFromIndex(start + from.length));
    },
    [text, replacement],
  );
}

async function exported(kind) {
  await page.getByRole('button', {name: 'Export'}).click();
  await page.getByLabel('Size').selectOption('256 × 256');
  await page.getByLabel('Copy as').selectOption(kind);
  const start = {link: 'http', json: '{', curl: 'curl', img: '<img'}[kind];
  const text = await eventually(async () => {
    const value = await page.getByLabel('Text to copy').inputValue();
    assert.ok(value.startsWith(start));
    return value;
  });
  await page.keyboard.press('Escape');
  return text;
}

async function download(button) {
  await page.getByRole('button', {name: 'Export'}).click();
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', {name: button}).click()]);
  await page.keyboard.press('Escape');
  return readFileSync(await file.path());
}

step('opens with a gallery, and the first effect playing in an <img>', async () => {
  await page.goto(server.url, {waitUntil: 'domcontentloaded'});
  await page.getByRole('heading', {name: 'Shadercast/Water'}).waitFor();
  await page.waitForFunction(
    () => [...document.querySelectorAll('#gallery img, #picture')].filter((image) => image.naturalWidth).length === 7,
  );
  const first = await eventually(async () => {
    const [red, green, blue] = await shown(page);
    assert.ok(blue > red + 30 && green > red);
    return [red, green, blue];
  });
  await eventually(async () => assert.notDeepEqual(await shown(page), first));
  await page.getByRole('button', {name: 'Pause'}).click();
});

step('an effect can be edited, and keeps its staging', async () => {
  await replaceInSource('o.Alpha = _Alpha;', 'o.Albedo = o.Specular = o.Smoothness = 0; o.Emission.r = 1;');
  await shows(page, RED);
  assert.equal(await page.getByRole('button', {name: 'Water'}).getAttribute('aria-current'), 'true');
});

step('a dropped shader gets its controls, and its markup stays text', async () => {
  await drop(page, 'header', 'swatch.shader', SWATCH);
  await page.getByRole('heading', {name: 'Test/<img src=x onerror=alert(1)>'}).waitFor();
  await page.getByLabel('Mesh').selectOption('Sphere');
  await shows(page, WHITE);
  await page.getByRole('heading', {name: '<b>Swatch</b>'}).waitFor();
  assert.equal(await page.locator('#inspector :is(b, i, [onerror])').count(), 0);
});

step('while paused, a slider moved by pointer or keyboard still shows at once', async () => {
  await page.getByRole('button', {name: 'Pause'}).click();
  await slider().press('Home');
  await shows(page, [0, 0, 0]);
  await slider().click();
  await shows(page, [HALF, HALF, HALF]);
});

step('broken source is marked on its line while the last picture stays, and mends', async () => {
  await retypeEditedLine('#error <b>unfinished</b>');
  assert.match(await page.locator('.line-message').textContent(), /<b>unfinished<\/b>/);
  assert.equal(
    await page.locator('.CodeMirror-code > :has(.line-error) .CodeMirror-linenumber').textContent(),
    String(EDITED_LINE),
  );
  assertNear(await shown(page), [HALF, HALF, HALF]);
  await slider().press('End');
  await shows(page, WHITE);

  await retypeEditedLine('return tex2D(_MainTex, pixel.uv).grba * float4(1, 1, 0, 1) * _Level;');
  await shows(page, [255, 255, 0]);
  assert.equal(await page.locator('.line-message, #messages .error').count(), 0);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Shift+Tab');
  assert.equal(await page.locator('.CodeMirror-focused').count(), 0);
});

step('a dropped texture is shown, and a damaged one is named', async () => {
  await drop(page, '.texture', 'red.png', plainPng(RED));
  await shows(page, GREEN);
  await drop(page, '.texture', 'torn.png', plainPng(BLUE).subarray(0, 30));
  await page.locator('#messages .error', {hasText: 'torn.png'}).waitFor();
  assertNear(await shown(page), GREEN);
});

step('dragging and arrow keys orbit, and the wheel zooms', async () => {
  const {x, y} = await page.locator('#viewport').boundingBox();
  await page.mouse.move(x + 10, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + 360, y + 100, {steps: 4});
  await page.mouse.up();
  await shows(page, BLUE);
  for (let presses = 0; presses < 14; presses++) await page.keyboard.press('ArrowLeft');
  await shows(page, GREEN);

  const distance = async () => Math.hypot(...JSON.parse(await exported('json')).camera.position);
  const near = await distance();
  await page.mouse.move(x + 50, y + 100);
  await page.mouse.wheel(0, 400);
  await eventually(async () => assert.ok((await distance()) > 1.3 * near));
});

step('the time slider seeks', async () => {
  await page.getByRole('checkbox', {name: 'Timed'}).check();
  await page.getByRole('slider', {name: 'Time'}).fill('17');
  await shows(page, RED);
  await page.getByRole('slider', {name: 'Time'}).fill('1');
  await shows(page, GREEN);
});

step('a still and a loop download', async () => {
  assert.deepEqual(pixelOf(await download('Download still')), GREEN);
  await page.locator('#export-dialog').evaluate((dialog) => {
    dialog.querySelector('#loop-format').value = 'apng';
    dialog.querySelector('#loop-seconds').value = '0.2';
  });
  const loop = await download('Download loop');
  assert.deepEqual(pixelOf(loop), GREEN);
  assert.equal(loop.readUInt32BE(loop.indexOf('acTL') + 4), 5);
});

step('the copied JSON and curl command give the same picture', async () => {
  const reply = await fetch(`${server.url}/v1/render`, {
    method: 'POST',
    headers: {'Content-Type': 'application/json'},
    body: await exported('json'),
  });
  assert.deepEqual(pixelOf(Buffer.from(await reply.arrayBuffer())), GREEN);
  writeFileSync(join(scratch, 'red.png'), plainPng(RED));
  execFileSync('sh', ['-c', await exported('curl')], {cwd: scratch, stdio: 'ignore'});
  assert.deepEqual(pixelOf(readFileSync(join(scratch, 'picture.png'))), GREEN);
});

step('it says when the server goes away, and catches up when it returns', async () => {
  await server.stop('SIGKILL');
  await page.getByRole('alert').waitFor();
  await slider().click();
  server = await serve([], server.port);
  await page.getByRole('alert').waitFor({state: 'hidden'});
  await shows(page, [0, HALF, 0]);
});

step('the <img> tag plays, and the link restores the view at phone width', async () => {
  const [tag, link] = [await exported('img'), await exported('link')];
  await page.goto(`${server.url}/healthz`);
  await page.setContent(tag, {waitUntil: 'domcontentloaded'});
  await shows(page, [0, HALF, 0], 'img');

  await page.setViewportSize({width: 360, height: 640});
  await page.goto(link, {waitUntil: 'domcontentloaded'});
  await shows(page, [0, HALF, 0]);
  await slider().waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

step("a package lists its materials, and their shader's source can be edited", async () => {
  const mats = Object.entries({blue: 'r: 0, g: 0, b: 1', green: 'r: 0, g: 1, b: 0'}).map(([name, color]) => {
    writeFileSync(join(scratch, `${name}.mat`), MAT.replace('r: 1, g: 1, b: 1', color));
    return `${name}.mat`;
  });
  execFileSync('cmake', ['-E', 'tar', 'cf', 'package.zip', '--format=zip', ...mats], {cwd: scratch});
  await drop(page, 'header', 'package.zip', readFileSync(join(scratch, 'package.zip')));
  await shows(page, BLUE);
  await page.getByLabel('Material').press('ArrowDown');
  await shows(page, GREEN);
  await eventually(async () => assert.equal(await page.getByLabel('Color', {exact: true}).inputValue(), '#00ff00'));
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), 'Material');
  await replaceInSource('color = _Color;', 'color = _Color.grba;');
  await shows(page, RED);
});

step('with --watch and a token, it follows a file and its include', async (context) => {
  const save = (name, text) => writeFileSync(join(scratch, name), text);
  save('tint.cginc', '#define TINT float4(0, 1, 0, 1)');
  save(
    'watched.shader',
    SWATCH.replace('sampler2D', '#include "tint.cginc"\nsampler2D').replace(/tex2D.*_Level/, 'TINT'),
  );
  const watching = await serve(['--watch', join(scratch, 'watched.shader'), '--token', 'a-token-for-this-test']);
  context.after(() => watching.stop());
  await page.goto(`${watching.url}/?token=a-token-for-this-test`, {waitUntil: 'domcontentloaded'});
  await shows(page, GREEN);
  save('tint.cginc', '#define TINT float4(1, 0, 0, 1)');
  await shows(page, RED);
});
