// What leaves the page gives the same picture, and holds nothing else.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {pixelOf} from '../harness.js';
import {BLUE, GREEN, GREY, PROJECT, RED, TINTED, TWO_TEXTURES, WHITE} from '../samples.js';
import {data, folderOf, guid, material, plainPng, shader, zipOf} from '../samples.js';
import {pageTest, requestIn, shared} from '../tab.js';

function curled(command, cwd) {
  execFileSync('sh', {cwd, input: command, stdio: ['pipe', 'ignore', 'ignore']});
  return pixelOf(readFileSync(join(cwd, 'picture.png')));
}

pageTest('a link holds only what the picture reads, says what that is, and opens it', async (tab, {newTab}) => {
  await tab.start(TINTED);
  await tab.drop({'project.zip': zipOf({...PROJECT, 'Assets/secret.png': plainPng(RED)})});
  await tab.shows(BLUE);
  assert.deepEqual(Object.keys(requestIn(await tab.exported('link')).files).sort(), [
    'Assets/Blue.mat',
    'Assets/Tinted.shader',
    'Assets/Tinted.shader.meta',
  ]);

  await tab.drop({'two.shader': TWO_TEXTURES, 'private.pdf': '%PDF-1.4', 'removed.png': plainPng(RED)});
  await tab.click('First: remove the picture');
  await tab.drop({'kept.png': plainPng(GREEN)}, '[data-property="_Second"] .texture');
  await tab.shows(GREEN);
  const link = await tab.spell('link');
  assert.deepEqual(Object.keys(requestIn(link).files), ['kept.png', 'two.shader']);
  assert.match(await tab.page.locator('#export-contents').textContent(), /2 files.*: kept.png, two.shader$/);

  await tab.click('Close');
  await tab.drop({'a.shader': TINTED});
  await tab.shows(WHITE);
  const other = await newTab();
  await other.go(link);
  await other.shows(GREEN);
  await other.click('Undo');
  await other.shows(WHITE);
  await other.go(link.slice(0, -9));
  await other.says('damaged');
});

pageTest('links that release 0.1.0 made still open', async (tab) => {
  for (const {fragment, title, color, place = [], values} of JSON.parse(data('links-0.1.0.json'))) {
    await tab.go(`${shared.server.url}/${fragment}`);
    await tab.isTitled(title);
    await tab.shows(color, '#picture', ...place);
    for (const [label, value] of Object.entries(values)) await tab.hasValue(label, value);
    await tab.settled();
    assert.equal(await tab.page.locator('#messages .error').count(), 0);
  }
});

pageTest('the curl command works for a small shader anywhere, and for a large folder beside it', async (tab) => {
  await tab.start(shader("It's", 'return float4(0, 1, 0, 1); /* $HOME `id`\nEND\n*/'));
  assert.deepEqual(curled(await tab.exported('curl'), folderOf({})), GREEN);

  const padding = `// ${'-'.repeat(100)}\n`.repeat(1500); // Over the 128 kB that one argument may have.
  const folder = folderOf({
    ...PROJECT,
    'Assets/Tinted.shader': TINTED.replace('float _Level;', `float _Level;\n#include "it's, big;.cginc"`) + padding,
    "Assets/it's, big;.cginc": padding,
    'Assets/Unread.shader': TINTED + padding,
  });
  await tab.openFolder(folder);
  await tab.shows(BLUE);
  await tab.click('Source');
  await tab.type('_Color.bgra *', '_Color *');
  await tab.shows(RED);
  const command = await tab.exported('curl');
  assert.doesNotMatch(command, /Unread/);
  assert.deepEqual(curled(command, dirname(folder)), RED);
});

pageTest(
  '"Copied" shows only when the text has been copied',
  async (tab) => {
    const status = tab.page.locator('#export-status');
    await tab.start(TINTED);
    const text = await tab.spell('json');
    await tab.click('Copy');
    await status.getByText('Copied').waitFor();
    assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), text);
    await tab.page.evaluate(() => {
      navigator.clipboard.writeText = () => Promise.reject(new Error());
    });
    await tab.click('Copy');
    await status.getByText('Press Ctrl+C').waitFor();

    await tab.click('Close');
    await tab.type(`${'// A line too many for an address.\n'.repeat(1000)}Pass`, 'Pass');
    await tab.click('Export');
    await tab.field('Copy as').selectOption('img');
    await tab.page.getByText('too large for an address').waitFor();
    assert.ok(await tab.button('Copy').isDisabled());
  },
  {permissions: ['clipboard-read', 'clipboard-write']},
);

pageTest('a loop needs a length, and then has that many frames', async (tab) => {
  await tab.start(TINTED);
  await tab.click('Export');
  await tab.field('Size').selectOption('256 × 256');
  await tab.field('Loop').selectOption('APNG');
  await tab.field('seconds').fill('');
  await tab.click('Download loop');
  await tab.page.getByText('Give the loop a length').waitFor();
  await tab.field('seconds').fill('0.2');
  await tab.click('Close');
  const loop = await tab.download('Download loop');
  assert.deepEqual(pixelOf(loop), WHITE);
  assert.equal(loop.readUInt32BE(loop.indexOf('acTL') + 4), 5);
});

pageTest('Save as .mat changes only the tuned values and their keywords', async (tab) => {
  const toggled = TINTED.replace('_Level (', '[Toggle(_DIM)] _Dim ("Dim", Float) = 0 _Level (').replace(
    'float _Level;',
    'float _Level;\n#pragma shader_feature _DIM',
  );
  const saved = `${material('a', BLUE)}    - _Stale: {r: .5, g: 1e-3, b: 0, a: 0}\n`.replaceAll('\n', '\r\n');
  await tab.start(TINTED);
  await tab.drop({'project.zip': zipOf({...PROJECT, 'Assets/Tinted.shader': toggled, 'Assets/Blue.mat': saved})});
  await tab.shows(BLUE);
  assert.equal(String(await tab.download('Save as .mat')), saved);
  await tab.field('Tint').fill('#ff0000');
  await tab.field('Dim').check();
  const expected = saved
    .replace('{r: 0, g: 0, b: 1', '{r: 1, g: 0, b: 0')
    .replace('m_ShaderKeywords:', 'm_ShaderKeywords: _DIM')
    .replace('m_Floats: []', 'm_Floats:\r\n    - _Dim: 1');
  assert.equal(String(await tab.download('Save as .mat')), expected);

  await tab.tile('Tinted').click();
  await tab.shows(WHITE);
  await tab.field('Level, as a number').fill('0.5');
  const made = await tab.download('Save as .mat');
  assert.ok(made.includes(`guid: ${guid('a')}`));
  await tab.drop({'Made.mat': made});
  await tab.field('Shader').waitFor();
  await tab.settled();
  await tab.shows(GREY);
});
