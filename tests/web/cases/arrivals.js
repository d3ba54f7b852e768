// Each file that is opened is used, or the user is told why not.
import assert from 'node:assert/strict';
import {join} from 'node:path';
import {eventually, serve, shown} from '../harness.js';
import {BLACK, BLUE, GREEN, RED, SQUARE_OBJ, TINTED, TWO_TEXTURES, WHITE, YELLOW} from '../samples.js';
import {folderOf, material, meta, plainPng, shader, zipOf} from '../samples.js';
import {pageTest} from '../tab.js';

const slot = (name) => `[data-property="${name}"] .texture`;

pageTest('two textures of one name each stay in their slot', async (tab) => {
  await tab.start(TWO_TEXTURES);
  await tab.drop({'albedo.png': plainPng(RED)}, slot('_MainTex'));
  await tab.page.locator(`${slot('_MainTex')} img[src]`).waitFor();
  await tab.drop({'albedo.png': plainPng(GREEN)}, slot('_Second'));
  await tab.shows(YELLOW);
  await tab.shows(RED, `${slot('_MainTex')} img`);
  await tab.shows(GREEN, `${slot('_Second')} img`);
  await tab.click('First: remove the picture');
  await tab.shows(GREEN);
});

pageTest('a missing texture that is supplied later goes to its own slot', async (tab) => {
  await tab.start(TINTED);
  await tab.drop({
    'Two.mat': material('a', WHITE, {_MainTex: 'b', _Second: 'c'}),
    'Two.shader': TWO_TEXTURES,
    'Two.shader.meta': meta('a'),
    'red.png': plainPng(RED),
    'red.png.meta': meta('b'),
  });
  await tab.shows(RED);
  await tab.says('_Second');
  await tab.drop({'green.png': plainPng(GREEN)});
  await tab.shows(YELLOW);
  await tab.page.locator('#messages .warning').waitFor({state: 'detached'});
});

pageTest('a PDF, an empty file, a damaged package and a stray include each get a message', async (tab) => {
  await tab.start(TINTED);
  for (const [name, content] of Object.entries({
    'manual.pdf': '%PDF-1.4',
    'empty.png': '',
    'torn.zip': 'PK\x03\x04',
    'notes.zip': zipOf({'notes.txt': 'none'}),
    'stray.cginc': '#define STRAY',
  })) {
    await tab.drop({[name]: content});
    await tab.says(name);
  }
  await tab.shows(WHITE);
});

pageTest('an include that comes later mends its shader, and can be edited', async (tab) => {
  await tab.start(shader('Late', 'return TINT;', {uniforms: '#include "tint.txt"\n#include "more.cginc"'}));
  await tab.says('tint.txt');
  await tab.drop({'tint.txt': '#define TINT MORE', 'more.cginc': '#define MORE float4(0, 1, 0, 1)'});
  await tab.shows(GREEN);
  await tab.field('File in the editor').selectOption('more.cginc');
  await tab.type('float4(1, 0, 0, 1)', 'float4(0, 1, 0, 1)');
  await tab.shows(RED);
});

pageTest('a picture that comes with a model goes on it', async (tab) => {
  await tab.start(TINTED);
  await tab.drop({'square.obj': SQUARE_OBJ, 'skin.png': plainPng(RED)});
  await tab.isTitled('square.obj');
  await eventually(async () => {
    const [red, green, blue] = await shown(tab.page);
    assert.ok(red > 100 && red > 2 * green && red > 2 * blue);
  });
});

pageTest('a .mat finds its shader without a .meta file, whichever comes first', async (tab) => {
  await tab.start(shader('Black', 'return float4(0, 0, 0, 1);'));
  await tab.shows(BLACK);
  await tab.drop({'Blue.mat': material('a', BLUE), 'Blue.mat.meta': meta('b'), 'Tinted.shader': TINTED});
  await tab.shows(BLUE);
  await tab.drop({'Green.mat': material('c', GREEN)});
  await tab.isTitled('Green.mat');
  await tab.says('is missing');
  await tab.drop({'Tinted.shader': TINTED});
  await tab.shows(GREEN);
  await tab.field('Shader').selectOption('a.shader');
  await tab.shows(BLACK);
});

pageTest(
  'a package that is too large for the server is refused with the flag that sets the limit',
  async (tab, {own}) => {
    const server = await own(serve(['--max-body', '100K']));
    const folder = folderOf({'large.zip': Buffer.alloc(20e6)});
    await tab.start(TINTED, server.url);
    await tab.choose('Open files', join(folder, 'large.zip'));
    await tab.says('--max-body');
    await tab.isIn('Paused');
  },
);
