// Packages, folders and the library as a grid; the pickers; new shaders; search in the editor.
import assert from 'node:assert/strict';
import {truncateSync} from 'node:fs';
import {join} from 'node:path';
import {eventually, metric, serve, shown} from '../harness.js';
import {BLINKER, BLUE, GREEN, PROJECT, RED, SQUARE_OBJ, TINTED, WHITE, YELLOW} from '../samples.js';
import {SCENE, data, folderOf, guid, material, movingGltf, prefab, shader, zipOf} from '../samples.js';
import {pageTest, shared} from '../tab.js';

const thumbnail = (name) => `#grid [title$="${name}"] img`;
const lists = (tab, names) => eventually(async () => assert.deepEqual(await tab.tiles(), names));

pageTest(
  'a package is a grid to search, a bad material blocks nothing, and the next package has its own',
  async (tab) => {
    await tab.start({material: {shader: 'Unlit/Color'}});
    await tab.drop({
      'first.zip': zipOf({...PROJECT, 'Assets/Bad.mat': material('f'), 'Assets/Props/Square.obj': SQUARE_OBJ}),
    });
    await lists(tab, ['Bad', 'Blue', 'Green', 'Tinted', 'Square']);
    await tab.says('Bad.mat');
    await tab.page.locator('#grid .failed', {hasText: 'Bad'}).waitFor();
    await tab.shows(GREEN, thumbnail('Green.mat'));
    await tab.field('Search the files').fill('props squ');
    await lists(tab, ['Square']);
    await tab.field('Search the files').fill('');
    await tab.field('Kind of file').selectOption('Materials');
    await lists(tab, ['Bad', 'Blue', 'Green']);
    await tab.tile('Blue').click();
    await tab.shows(BLUE);
    await tab.click('Source');
    await tab.type('_Color.bgra *', '_Color *');
    await tab.shows(RED);

    const second = {...PROJECT, 'Assets/Blue.mat': material('a', YELLOW)};
    delete second['Assets/Green.mat'];
    await tab.drop({'second.zip': zipOf(second)});
    await lists(tab, ['Blue', 'Tinted']);
    await tab.shows(YELLOW);
    await tab.shows(YELLOW, thumbnail('Blue.mat'));
  },
);

pageTest("a tile is found as a batch's is", async (tab) => {
  const marked = shader('Test/Marked', 'return float4(1, 0, 0, 1);', {state: 'Stencil { Ref 2 Comp Equal }'});
  await tab.start({material: {shader: 'Unlit/Color'}});
  await tab.drop({'all.zip': zipOf({...PROJECT, 'Assets/Marked.shader': marked})});
  await lists(tab, ['Blue', 'Green', 'Marked', 'Tinted']);
  await tab.field('Kind of file').selectOption('Shaders');
  await tab.shows(BLUE, thumbnail('Tinted.shader'));
  await tab.shows(RED, thumbnail('Marked.shader'));
});

pageTest('--library is a grid too, and its files stay on the server', async (tab, {own}) => {
  const server = await own(serve(['--library', folderOf(PROJECT)]));
  await tab.go(server.url);
  await lists(tab, ['Blue', 'Green', 'Tinted']);
  await tab.tile('Green').click();
  await tab.shows(GREEN);
  await tab.shows(BLUE, thumbnail('Blue.mat'));
  await tab.click('Source');
  await tab.page.getByText('There is no source to show').waitFor();
  assert.equal(JSON.parse(await tab.exported('json')).files, undefined);
});

pageTest('a 200 MB folder is sent once, only thumbnails in sight are drawn, and it outlasts a reload', async (tab) => {
  const numbers = Array.from({length: 400}, (_, index) => index);
  const pictures = numbers.slice(0, 20).map((index) => `Assets/Art/${index}.tga`);
  const folder = folderOf({
    ...PROJECT,
    ...Object.fromEntries(pictures.map((name) => [name, ''])),
    ...Object.fromEntries(numbers.map((index) => [`Assets/Many/Red ${index}.mat`, material('a', RED)])),
    'Library/Cached.mat': material('a'),
  });
  for (const name of pictures) truncateSync(join(folder, name), 10e6);
  const posts = [];
  await tab.start(TINTED);
  tab.page.on('request', (request) => request.method() === 'POST' && posts.push(new URL(request.url())));
  await tab.openFolder(folder);
  await tab.shows(BLUE);
  assert.equal((await tab.tiles()).length, 404);
  await tab.field('Search the files').fill('red 399');
  await tab.tile('Red 399').click();
  await tab.shows(RED);
  await tab.shows(RED, thumbnail('399.mat'));
  await tab.field('Tint').fill('#ffff00');
  await tab.shows(YELLOW);
  // A post that names a project lays the one loose shader over it.
  assert.equal(posts.filter(({pathname, search}) => pathname === '/v1/projects' && !search).length, 1);
  assert.ok(posts.length < 60);

  await tab.reload();
  await tab.shows(YELLOW);
  await tab.go('about:blank');
  await eventually(async () => assert.ok((await metric(shared.server, 'request_memory_bytes')) < 100e6));
});

pageTest("a prefab and a scene open from the grid, and a scene's camera can be chosen", async (tab, {newTab}) => {
  await tab.start(TINTED);
  await tab.drop({'project.zip': zipOf({...PROJECT, 'Assets/Crate.prefab': prefab('c'), 'Assets/Room.unity': SCENE})});
  await tab.tile('Crate').click();
  await tab.shows(GREEN);
  await tab.click('Source');
  await tab.type('_Color.rbga *', '_Color *');
  await tab.shows(BLUE);
  const link = await tab.exported('link');

  await tab.click('Files');
  await tab.tile('Room').click();
  await tab.shows(RED);
  await tab.shows(RED, thumbnail('Room.unity'));
  await tab.field('Camera').selectOption('Side');
  await tab.shows(YELLOW);
  await tab.page.locator('#viewport').press('ArrowLeft');
  await tab.button('Reset view').waitFor();
  await tab.settled();
  await tab.shows(YELLOW);

  const other = await newTab();
  await other.go(link);
  await other.shows(BLUE);
});

pageTest('a particle effect has a thumbnail, and plays', async (tab) => {
  await tab.start(TINTED);
  await tab.drop({'project.zip': zipOf({...PROJECT, 'Assets/Blinker.prefab': BLINKER})});
  await tab.tile('Blinker').click();
  await tab.shows(RED, thumbnail('Blinker.prefab'));
  await tab.shows(GREEN);
  await tab.shows(RED);
  await tab.click('Pause');
  await tab.field('Time in seconds').fill('0');
  await tab.settled();
  await tab.shows(RED);
});

pageTest('a material stays on what its project puts it on, through an orbit and in a link', async (tab) => {
  const holder = `%YAML 1.1\n--- !u!114 &1\nMonoBehaviour:\n  spare: {fileID: 2100000, guid: ${guid('c')}, type: 2}\n`;
  await tab.start(TINTED);
  await tab.drop({
    'project.zip': zipOf({...PROJECT, 'Assets/Crate.prefab': prefab('b'), 'Assets/Holder.prefab': holder}),
  });
  await tab.shows(BLUE);
  await tab.page.locator('#viewport').press('ArrowLeft');
  await tab.button('Reset view').waitFor();
  assert.equal(JSON.parse(await tab.exported('json')).mesh, 'cube');
  await tab.tile('Green').click();
  await tab.shows(GREEN);
  assert.doesNotMatch(await tab.exported('json'), /prefab/);
});

pageTest('--watch follows a prefab and the material that it wears', async (tab, {own}) => {
  const folder = folderOf({...PROJECT, 'Assets/Crate.prefab': prefab('c')});
  const server = await own(serve(['--watch', join(folder, 'Assets/Crate.prefab')]));
  await tab.go(server.url);
  await tab.shows(GREEN);
  folderOf({'Assets/Crate.prefab': prefab('b')}, folder);
  await tab.shows(BLUE);
  folderOf({'Assets/Blue.mat': material('a', RED)}, folder);
  await tab.shows(RED);
});

pageTest("a model's clip can be chosen", async (tab) => {
  await tab.start({material: {shader: 'a.shader'}, files: {'a.shader': TINTED}, background: [0, 0, 1]});
  await tab.drop({'moving.gltf': movingGltf()});
  await tab.hasValue('Mesh', 'moving.gltf');
  await tab.field('Time in seconds').fill('2');
  await tab.settled();
  await tab.shows(WHITE);
  await tab.field('Clip').selectOption('Away');
  await tab.shows(BLUE);
});

pageTest("a graph shows the source that it generates, and typing there makes a shader of one's own", async (tab) => {
  await tab.start(shader('Red', 'return float4(1, 0, 0, 1);'));
  await tab.drop({'Glow.shadergraph': data('../graph/Glow.shadergraph')});
  await tab.holds('Shader Graphs/Glow');
  await tab.shows(WHITE);
  assert.equal(await tab.field('File in the editor').textContent(), 'Glow.shadergraph (generated)');
  await tab.type('float3(0, 1, 0)', '_Color.xyz');
  await tab.shows(GREEN);
  await tab.hasValue('File in the editor', 'edited/Glow.shader');
});

pageTest('the stage can be chosen', async (tab) => {
  await tab.start(shader('Green', 'return float4(0, 1, 0, 1);'));
  await tab.field('Mesh').selectOption('Cube');
  await tab.field('Stage').selectOption('Screen');
  await tab.shows(GREEN, '#picture', 0.05, 0.2);
  await tab.hasValue('Mesh', 'As staged');
});

for (const [pipeline, strongest] of [
  ['Built-in pipeline', 0],
  ['URP', 2],
])
  pageTest(`a new shader for ${pipeline} draws without a warning`, async (tab) => {
    await tab.start(TINTED);
    await tab.click('New shader');
    await tab.page.getByRole('button', {name: pipeline}).click();
    await tab.holds('Custom/New');
    await tab.field('Mesh').selectOption('Sphere');
    await tab.settled();
    await eventually(async () => {
      const color = await shown(tab.page);
      assert.ok(color[strongest] > color[2 - strongest] + 40);
    });
    assert.equal(await tab.page.locator('#messages :is(.error, .warning)').count(), 0);
  });

pageTest('the editor finds text that is out of sight', async (tab) => {
  await tab.start(`${TINTED}${'\n'.repeat(200)}// The needle.`);
  await tab.holds('needle');
  await tab.page.locator('.CodeMirror').click();
  await tab.page.keyboard.press('Control+f');
  await tab.page.keyboard.type('needle');
  await tab.page.keyboard.press('Enter');
  await tab.page.locator('.cm-searching', {hasText: 'needle'}).waitFor();
  await tab.shows(WHITE);
});
