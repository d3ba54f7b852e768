// The controls, the editor, the picture and the status tell the same story.
import assert from 'node:assert/strict';
import {eventually, metric, relayTo, serve, shown} from '../harness.js';
import {BLACK, BLUE, GREEN, GREY, HALF, PROJECT, RED, SQUARE_OBJ, TINTED, WHITE, shader, zipOf} from '../samples.js';
import {pageTest, shared} from '../tab.js';

const WATER = {material: {effect: 'water'}};
const ENDLESS = 'float sum = _Level; while (sum >= 0) sum = abs(sum) + 1; return sum;';

const jsonOf = async (tab) => JSON.parse(await tab.exported('json'));

pageTest('a shader pasted over an effect has its own defaults, stage and name', async (tab) => {
  await tab.start(WATER);
  // The water's stage has a colour for _Spec and a number for _Scale.
  const properties = '_Spec ("Tint", Color) = (1, 0, 0, 1) _Scale ("Picture", 2D) = "white" {}';
  await tab.type(shader('Mine/Red', 'return _Spec;', {properties, uniforms: 'float4 _Spec;'}));
  await tab.shows(RED);
  await tab.isTitled('Mine/Red');
  await tab.hasValue('File in the editor', 'Red.shader');
  assert.equal(await tab.page.locator('#gallery [aria-current="true"]').count(), 0);

  await tab.click('Water');
  await tab.holds('Shadercast/Water');
  const state = 'Tags { "Queue" = "Background" "PreviewType" = "Skybox" } Cull Off ZWrite Off';
  await tab.type(shader('Mine/Sky', 'return float4(0, 1, 0, 1);', {state}));
  await tab.shows(GREEN, '#picture', 0.1, 0.2);
  await tab.shows(GREEN, '#picture', 0.9, 0.8);
});

pageTest('a property whose type changes gets a new control, and its value back if it changes back', async (tab) => {
  await tab.start(TINTED);
  await tab.field('Level, as a number').fill('0.5');
  await tab.type(TINTED.replace('Range(0, 1)) = 1', 'Color) = (0, 0, 1, 1)').replace('float _Level', 'float4 _Level'));
  await tab.shows(BLUE);
  await tab.hasValue('Level', '#0000ff');
  await tab.type(TINTED);
  await tab.shows(GREY);
  await tab.hasValue('Level, as a number', '0.5');
});

pageTest('a new default applies, and each value has a reset', async (tab) => {
  await tab.start(TINTED);
  await tab.field('Level, as a number').fill('0');
  await tab.field('Tint').fill('#ff0000');
  await tab.shows(BLACK);
  await tab.type('Range(0, 1)) = 0.5', 'Range(0, 1)) = 1');
  await tab.shows([HALF, 0, 0]);
  await tab.hasValue('Level, as a number', '0.5');
  await tab.click('Reset Tint');
  await tab.shows(GREY);
  await tab.hasValue('Tint', '#ffffff');
  assert.equal(await tab.page.locator('.reset:visible').count(), 0);
});

pageTest("an effect's stage yields to a new default and to a new type", async (tab) => {
  await tab.start(WATER);
  await tab.holds('_Spec');
  const source = (await tab.source())
    .replace(/^\s*_Spec \(.*/m, '_Spec ("Spec", Color) = (0, 1, 0, 1)')
    .replace('o.Alpha = _Alpha;', 'o.Albedo = o.Specular = o.Smoothness = 0; o.Emission = _Spec;');
  await tab.type(source);
  await tab.shows(GREEN);
  await tab.hasValue('Spec', '#00ff00');
  await tab.type(
    source
      .replace(/^\s*_Alpha \(.*/m, '_Alpha ("Now a picture", 2D) = "white" {}')
      .replace(/\b_Alpha\b(?=[,;])/, '_Unused'),
  );
  await tab.button('Now a picture: choose a picture').waitFor();
  await tab.settled();
  assert.equal(await tab.page.locator('#messages .error').count(), 0);
});

pageTest('a value that is changed during a compile shows at once, and stays', async (tab) => {
  await tab.start(TINTED);
  const held = new Promise((resolve) => tab.page.route('**/v1/inspect*', resolve, {times: 1}));
  await tab.type('float4(1, 0, 0, 1) *', '_Color *');
  const inspection = await held;
  await tab.field('Level, as a number').fill('0.5');
  await tab.shows(GREY);
  await inspection.continue();
  await tab.shows([HALF, 0, 0]);
  await tab.hasValue('Level, as a number', '0.5');
});

pageTest('what is done while the server is away shows when it returns, project and all', async (tab, {own}) => {
  const server = await own(serve());
  await tab.start(TINTED, server.url);
  await tab.drop({'project.zip': zipOf(PROJECT)});
  await tab.shows(BLUE);
  await tab.click('Source');
  await tab.holds('_Color *');
  await server.stop('SIGKILL');
  await tab.isIn('Offline');
  await tab.page.getByRole('alert').waitFor();
  await tab.field('Level, as a number').fill('0.5');
  await tab.type('_Color.bgra *', '_Color *');
  await own(serve([], server.port));
  await tab.shows([HALF, 0, 0]);
  await tab.hasValue('Level, as a number', '0.5');
});

pageTest('what was typed just before a click on the gallery stays with its own shader', async (tab) => {
  await tab.start(TINTED);
  await tab.holds('_Color *');
  await tab.page.evaluate(() => {
    const editor = document.querySelector('.CodeMirror').CodeMirror;
    editor.setValue(editor.getValue().replace('_Color *', 'float4(1, 0, 0, 1) *'));
    document.querySelector('#gallery button').click();
  });
  await tab.isTitled('Shadercast/Water');
  await tab.holds('Shadercast/Water');
  assert.deepEqual((await jsonOf(tab)).material, {effect: 'water'});
  await tab.click('Undo');
  await tab.shows(RED);
});

pageTest('a stream that is cut returns', async (tab, {own}) => {
  const relay = await own(relayTo(shared.server));
  await tab.start(TINTED, relay.url);
  await tab.shows(WHITE);
  const again = tab.page.waitForResponse((reply) => reply.url().includes('/stream?'));
  relay.cut();
  await again;
  await tab.field('Level, as a number').fill('0.5');
  await tab.shows(GREY);
  await tab.isIn('Paused');
});

pageTest('a stream that times out says why, and a change starts it again', async (tab, {own}) => {
  const server = await own(serve(['--timeout', '1']));
  await tab.start(TINTED.replace('return _Color', `if (_Time.y > 0.1) { ${ENDLESS} } return _Color`), server.url);
  await tab.click('Play');
  await tab.isIn('Stopped');
  assert.match(await tab.page.getByRole('alert').textContent(), /--timeout/);
  await tab.field('Time in seconds').fill('0');
  await tab.shows(WHITE);
  await tab.isIn('Paused');
});

pageTest('a newer edit cancels an endless loop, whether the source or a value made it', async (tab) => {
  const queueIsEmpty = (expected) =>
    eventually(async () => assert.equal((await metric(shared.server, 'queue_depth')) === 0, expected));
  await tab.start(TINTED.replace('return _Color', `if (_Level == 0) { ${ENDLESS} } return _Color`));
  await queueIsEmpty(true);
  await tab.type('true', '_Level == 0');
  await queueIsEmpty(false);
  await tab.page.keyboard.press('Control+z');
  await tab.field('Level, as a number').fill('0.5');
  await tab.shows(GREY);
  await queueIsEmpty(true);

  await tab.field('Level, as a number').fill('0');
  await queueIsEmpty(false);
  await tab.field('Level, as a number').fill('1');
  await tab.shows(WHITE);
  await queueIsEmpty(true);
});

pageTest('the first orbit is a small turn, and the light stays', async (tab) => {
  await tab.start({mesh: 'square.obj', files: {'square.obj': SQUARE_OBJ}, background: [0, 0, 1]});
  const sceneNow = async () => {
    const reply = await fetch(`${shared.server.url}/v1/inspect`, {method: 'POST', body: await tab.exported('json')});
    return (await reply.json()).scene;
  };
  const before = await sceneNow();
  const lit = await eventually(async () => {
    const color = await shown(tab.page);
    assert.ok(color[0] > 100);
    return color;
  });
  await tab.page.locator('#viewport').press('ArrowLeft');
  await tab.button('Reset view').waitFor();
  await tab.settled();
  const after = await sceneNow();
  assert.equal(after.camera.fov, before.camera.fov);
  assert.deepEqual(after.lights, before.lights);
  const distance = ({camera}) => Math.hypot(...camera.position);
  assert.ok(Math.abs(distance(after) / distance(before) - 1) < 0.3); // The export has another shape than the viewport.
  await tab.shows(lit);
});

pageTest('the first orbit starts from where the stage has stepped back to', async (tab) => {
  await tab.start(
    TINTED.replace('ClipPos(position)', 'ClipPos(position.xyz * _Level)').replace('_Color * _Level', '1'),
  );
  await tab.field('Level, as a number').fill('5');
  await eventually(async () => {
    await tab.page.locator('#viewport').press('ArrowLeft');
    const {camera} = await jsonOf(tab);
    await tab.click('Reset view');
    assert.ok(Math.hypot(...camera.position) > 5);
  });
});

pageTest('with --token the terminal mentions the field, which takes only that token', async (tab, {own}) => {
  const server = await own(serve(['--token', 'a token for this test']));
  await eventually(() => assert.match(server.output, /page asks for the token/));
  assert.doesNotMatch(server.output, /for this test/);
  await tab.go(server.url);
  await tab.field('Token').fill('another');
  await tab.click('Connect');
  await tab.page.getByText('refused that token').waitFor();
  await tab.field('Token').fill('a token for this test');
  await tab.click('Connect');
  await tab.isTitled('Shadercast/Water');
  await tab.drop({'a.shader': TINTED});
  await tab.shows(WHITE);
  await tab.reload();
  await tab.shows(WHITE);
  assert.doesNotMatch(await tab.exported('link'), /token/);

  const tag = await tab.exported('img');
  await tab.go(`${server.url}/healthz`);
  await tab.page.setContent(tag, {waitUntil: 'domcontentloaded'});
  await tab.shows(WHITE, 'img');
});
