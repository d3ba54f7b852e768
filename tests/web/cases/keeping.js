// Work is never lost.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {pixelOf, serve} from '../harness.js';
import {
  BLACK,
  BLUE,
  GREEN,
  GREY,
  HALF,
  PROJECT,
  RED,
  SQUARE_OBJ,
  TINTED,
  TWO_TEXTURES,
  WHITE,
  YELLOW,
} from '../samples.js';
import {data, folderOf, material, meta, plainPng, shader, zipOf} from '../samples.js';
import {pageTest, shared} from '../tab.js';

const HALF_RED = [HALF, 0, 0];

/** Changes a value and the source of TINTED. */
async function edit(tab) {
  await tab.field('Level, as a number').fill('0.5');
  await tab.type('float4(1, 0, 0, 1) * _Level', '_Color * _Level');
}

async function hasEdit(tab) {
  await tab.shows(HALF_RED);
  await tab.holds('float4(1, 0, 0, 1) * _Level');
  await tab.hasValue('Level, as a number', '0.5');
}

pageTest('work returns after a reload, going back, and closing the tab, with its history', async (tab, {newTab}) => {
  await tab.start(TINTED);
  await edit(tab);
  await tab.reload();
  await hasEdit(tab);
  await tab.isIn('Paused');
  await tab.go(`${shared.server.url}/healthz`);
  await tab.page.goBack({waitUntil: 'commit'});
  await hasEdit(tab);
  await tab.page.close();
  const later = await newTab();
  await later.go();
  await hasEdit(later);
  await later.click('Undo');
  await later.shows(GREY);
});

pageTest("two tabs keep their own work, and each can fetch the other's", async (tab, {newTab}) => {
  await tab.start(TINTED);
  await edit(tab);
  const second = await newTab();
  await second.start({material: {shader: 'b.shader'}, files: {'b.shader': shader('B', 'return float4(0, 0, 1, 1);')}});
  await second.shows(BLUE);
  await second.page.close();
  await tab.reload();
  await hasEdit(tab);
  await tab.click('Files');
  await tab.click('Earlier work');
  await tab.page.locator('#earlier-list button', {hasText: 'b.shader'}).click();
  await tab.shows(BLUE);

  await tab.click('Earlier work');
  await tab.page.locator('#forget').click();
  await tab.isTitled('Shadercast/Water');
  assert.ok(await tab.button('Undo').isDisabled());
});

pageTest('work that a browser keeps in format 1 opens', async (tab) => {
  await tab.go(`${shared.server.url}/healthz`);
  await tab.page.evaluate(
    async ({tabs, steps, sets}) => {
      const request = indexedDB.open('shadercast', 1);
      request.onupgradeneeded = () => {
        const parts = request.result.createObjectStore('parts');
        for (const [id, step] of Object.entries(steps)) parts.put(step, id);
        for (const set of sets)
          parts.put({...set, blobs: new Map(set.blobs.map(([name, text]) => [name, new Blob([text])]))}, set.id);
        request.result.createObjectStore('tabs', {keyPath: 'id'}).put(tabs[0]);
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
    },
    JSON.parse(data('saved-work-1.json')),
  );
  await tab.go();
  await tab.shows([HALF, HALF, 0]);
  await tab.hasValue('Time in seconds', '2.50');
  await tab.click('Undo');
  await tab.shows(WHITE);
});

pageTest('a browser that will not keep the work says so, and the page still works', async (tab) => {
  await tab.page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await tab.start(TINTED);
  await edit(tab);
  await hasEdit(tab);
  await tab.says('not keeping your work');
});

pageTest('an edit and its undo outlast the gallery, a shader that cannot be drawn and an empty file', async (tab) => {
  await tab.start(TINTED);
  await edit(tab);
  await tab.click('Toon waves');
  await tab.holds('Shadercast/Toon');
  await tab.click('Undo');
  await hasEdit(tab);

  await tab.drop({'other.shader': shader('Other', '', {uniforms: '#include "Packages/com.other/Core.hlsl"'})});
  await tab.isIn('Not drawn');
  await tab.click('Undo');
  await tab.drop({'a.shader': ''});
  await tab.says('There is nothing in a.shader');
  await hasEdit(tab);
  await tab.page.locator('.CodeMirror').click();
  await tab.page.keyboard.press('Control+z');
  await tab.shows(GREY);
  await tab.page.keyboard.press('Control+Shift+z');
  await hasEdit(tab);
});

pageTest('an effect keeps its edit until it is reverted', async (tab) => {
  await tab.start({material: {effect: 'water'}});
  await tab.type('o.Albedo = o.Specular = o.Smoothness = 0; o.Emission.r = 1;', 'o.Alpha = _Alpha;');
  await tab.click('Soft rim');
  await tab.holds('Shadercast/Soft');
  await tab.click('Water (edited)');
  await tab.shows(RED);
  const [file] = await Promise.all([tab.page.waitForEvent('download'), tab.click('Download the source')]);
  assert.equal(readFileSync(await file.path(), 'utf8'), await tab.source());
  await tab.click('Revert');
  await tab.holds('o.Alpha = _Alpha;');
  await tab.button('Water').waitFor();
});

pageTest('values stay when the material is switched and back, and when its shader is dropped again', async (tab) => {
  await tab.start(TINTED);
  await tab.field('Level, as a number').fill('0.5');
  await tab.drop({'a.shader': TINTED.replace('_Color *', 'float4(1, 0, 0, 1) *')});
  await hasEdit(tab);

  await tab.drop({'project.zip': zipOf(PROJECT)});
  await tab.shows(BLUE);
  await tab.field('Tint').fill('#ffff00');
  await tab.tile('Green').click();
  await tab.shows(GREEN);
  await tab.tile('Blue').click();
  await tab.shows(YELLOW);
  await tab.hasValue('Tint', '#ffff00');
  await tab.tile('a').click();
  await tab.shows(HALF_RED);
});

pageTest('with --watch, values outlast a typo that changes the names of the files', async (tab, {own}) => {
  const source = TINTED.replace('float _Level;', 'float _Level;\n#include "../Lib/tint.cginc"').replace(
    '_Color *',
    'TINT *',
  );
  const folder = folderOf({'Shaders/a.shader': source, 'Lib/tint.cginc': '#define TINT float4(1, 0, 0, 1)'});
  const server = await own(serve(['--watch', join(folder, 'Shaders/a.shader')]));
  await tab.go(server.url);
  await tab.shows(RED);
  await tab.field('Level, as a number').fill('0');
  await tab.shows(BLACK);

  folderOf({'Shaders/a.shader': source.replace('Properties', 'Propertiez')}, folder);
  await tab.holds('Propertiez');
  await tab.page.locator('.line-message').waitFor();
  await tab.field('Level, as a number').fill('0.5');
  await tab.shows(HALF_RED);
  folderOf({'Lib/tint.cginc': '#define TINT float4(0, 1, 0, 1)', 'Shaders/a.shader': source}, folder);
  await tab.shows([0, HALF, 0]);
  await tab.reload();
  await tab.shows([0, HALF, 0]);
});

pageTest('--watch follows a material, its shader and its texture, and the page exports them', async (tab, {own}) => {
  const folder = folderOf({
    'Assets/Two.shader': TWO_TEXTURES,
    'Assets/Two.shader.meta': meta('a'),
    'Assets/Art/one.png': plainPng(RED),
    'Assets/Art/one.png.meta': meta('b'),
    'Assets/Two.mat': material('a', WHITE, {_MainTex: 'b'}),
  });
  const server = await own(serve(['--watch', join(folder, 'Assets/Two.mat')]));
  await tab.go(server.url);
  await tab.shows(RED);
  await tab.holds('Test/Two');
  folderOf({'Assets/Art/one.png': plainPng(BLUE)}, folder);
  await tab.shows(BLUE);
  const reply = await fetch(`${shared.server.url}/v1/render`, {method: 'POST', body: await tab.exported('json')});
  assert.deepEqual(pixelOf(Buffer.from(await reply.arrayBuffer())), BLUE);
});

pageTest('a texture that is saved again on disk is still there to export, and to put on a model', async (tab) => {
  const folder = folderOf({'one.png': plainPng(RED), 'square.obj': SQUARE_OBJ});
  await tab.start(TWO_TEXTURES);
  await tab.choose('First: choose a picture', join(folder, 'one.png'));
  await tab.shows(RED);
  folderOf({'one.png': Buffer.concat([plainPng(BLUE), Buffer.alloc(9)])}, folder);
  assert.deepEqual(pixelOf(await tab.download('Download still')), RED);
  await tab.choose('Open files', join(folder, 'square.obj'));
  await tab.hasValue('Mesh', 'square.obj');
  await tab.settled();
  await tab.shows(RED);
  await tab.choose('Open files', join(folder, 'one.png'));
  await tab.shows(BLUE);
});
