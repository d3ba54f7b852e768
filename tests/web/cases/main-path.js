// From the first effect to an exported picture, in each browser, and a preview in someone else's page.
import assert from 'node:assert/strict';
import {once} from 'node:events';
import {readFileSync} from 'node:fs';
import {createServer} from 'node:http';
import {test} from 'node:test';
import {assertNear, eventually, launchFirefox, pixelOf, serve, shown} from '../harness.js';
import {BLACK, BLUE, GREEN, GREY, PROJECT, RED, SWATCH, WHITE, YELLOW, plainPng, zipOf} from '../samples.js';
import {pageTest, shared, withProfile} from '../tab.js';

const EDITED_LINE = SWATCH.split('\n').findIndex((line) => line.includes('tests edit')) + 1;

async function playsAndEditsAnEffect(tab) {
  const {page} = tab;
  await tab.go();
  await tab.isTitled('Shadercast/Water');
  await page.waitForFunction(
    () => [...document.querySelectorAll('#gallery img, #picture')].filter((image) => image.naturalWidth).length === 7,
  );
  const first = await eventually(async () => {
    const [red, green, blue] = await shown(page);
    assert.ok(blue > red + 30 && green > red);
    return [red, green, blue];
  });
  await eventually(async () => assert.notDeepEqual(await shown(page), first));
  await tab.click('Pause');
  await tab.type('o.Albedo = o.Specular = o.Smoothness = 0; o.Emission.r = 1;', 'o.Alpha = _Alpha;');
  await tab.shows(RED);
  assert.equal(await page.locator('#gallery [aria-current="true"]').textContent(), 'Water');
}

async function tunesADroppedShader(tab) {
  await tab.drop({'swatch.shader': SWATCH});
  await tab.isTitled('Test/<img src=x onerror=alert(1)>');
  await tab.click('Pause');
  await tab.field('Mesh').selectOption('Sphere');
  await tab.shows(WHITE);
  await tab.isTitled('<b>Swatch</b>');
  assert.equal(await tab.page.locator('#inspector :is(b, i, [onerror])').count(), 0);
  await tab.slider().press('Home');
  await tab.shows(BLACK);
  await tab.slider().click();
  await tab.shows(GREY);
}

async function breaksAndMendsIt(tab) {
  const {page} = tab;
  const fault = '#error <b>unfinished</b>';
  await tab.type(fault, 'return tex2D(_MainTex, pixel.uv) * _Level;');
  assert.match(await page.locator('.line-message').textContent(), /<b>unfinished<\/b>/);
  const marked = page.locator('.CodeMirror-code > :has(.line-error) .CodeMirror-linenumber');
  assert.equal(await marked.textContent(), String(EDITED_LINE));
  assertNear(await shown(page), GREY);
  await tab.slider().press('End');
  await tab.shows(WHITE);

  await tab.type('return tex2D(_MainTex, pixel.uv).grba * float4(1, 1, 0, 1) * _Level;', fault);
  await tab.shows(YELLOW);
  assert.equal(await page.locator('.line-message, #messages .error').count(), 0);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Shift+Tab');
  await page.locator('.CodeMirror-focused').waitFor({state: 'detached'});
}

async function texturesAndOrbitsIt(tab) {
  const {mouse, keyboard} = tab.page;
  await tab.drop({'red.png': plainPng(RED)}, '.texture');
  await tab.shows(GREEN);
  await tab.drop({'torn.png': plainPng(BLUE).subarray(0, 30)}, '.texture');
  await tab.says('torn.png');
  assertNear(await shown(tab.page), GREEN);

  const {x, y} = await tab.page.locator('#viewport').boundingBox();
  await mouse.move(x + 10, y + 100);
  await mouse.down();
  await mouse.move(x + 360, y + 100, {steps: 4});
  await mouse.up();
  await tab.shows(BLUE);
  for (let presses = 0; presses < 14; presses++) await keyboard.press('ArrowLeft');
  await tab.shows(GREEN);
  const distance = async () => Math.hypot(...JSON.parse(await tab.exported('json')).camera.position);
  const near = await distance();
  await mouse.move(x + 50, y + 100);
  await mouse.wheel(0, 400);
  await eventually(async () => assert.ok((await distance()) > 1.2 * near));
}

async function keepsAndExportsIt(tab) {
  await tab.reload();
  await tab.shows(GREEN);
  await tab.holds('.grba');
  const reply = await fetch(`${shared.server.url}/v1/render`, {method: 'POST', body: await tab.exported('json')});
  assert.deepEqual(pixelOf(Buffer.from(await reply.arrayBuffer())), GREEN);

  await tab.drop({'project.zip': zipOf(PROJECT)});
  await tab.shows(BLUE);
  await tab.shows(GREEN, '#grid [title$="Green.mat"] img');
  await tab.click('Undo');
  await tab.holds('.grba');
  await tab.shows(GREEN);
}

async function mainPath(tab) {
  for (const step of [
    playsAndEditsAnEffect,
    tunesADroppedShader,
    breaksAndMendsIt,
    texturesAndOrbitsIt,
    keepsAndExportsIt,
  ])
    await step(tab);
}

async function listening(handle) {
  const site = createServer(handle).listen(0, '127.0.0.1');
  await once(site, 'listening');
  return {port: site.address().port, stop: () => site.close().closeAllConnections()};
}

pageTest('the main path, in Chromium', mainPath);

test('the main path, in Firefox', async (context) => {
  const deadEnd = await listening();
  context.after(deadEnd.stop);
  const browser = await launchFirefox(deadEnd.port);
  context.after(() => browser.close());
  await withProfile(browser, {}, mainPath);
});

pageTest(
  "the manual's own page works from the origin that --allow-origin names, and from no other",
  async (tab, {own}) => {
    const manual = readFileSync(new URL('../../../docs/preview.md', import.meta.url), 'utf8');
    const example = /```html\n(<img id[^`]*(?:`[^`]+)*?)```/.exec(manual)[1];
    let html;
    const serveExample = (_, reply) => reply.setHeader('Content-Type', 'text/html').end(html);
    const site = await own(listening(serveExample));
    // Pages from a loopback name are let in with no flag, so these have other names that lead to loopback.
    const [allowed, other] = ['shop', 'other'].map((name) => `http://${name}.test:${site.port}`);
    const server = await own(serve(['--allow-origin', allowed]));
    html = example
      .replace('http://localhost:8080', server.url)
      .replace("{effect: 'toon-waves'}", "{effect: 'toon-waves'}, width: 96, height: 96, speed: 0");

    await tab.go(allowed);
    await tab.page.waitForFunction(() => document.getElementById('picture').naturalWidth);
    const picture = () => tab.page.locator('#picture').screenshot();
    const before = await picture();
    await tab.slider('Foam').fill('0');
    await eventually(async () => assert.notDeepEqual(await picture(), before));

    html = '';
    await tab.go(other);
    const read = (url) =>
      fetch(`${url}/v1/effects`).then(
        () => 'read',
        () => 'refused',
      );
    assert.equal(await tab.page.evaluate(read, server.url), 'refused');
  },
);
