// Small screens, the time, and many tabs.
import assert from 'node:assert/strict';
import {eventually, metric, serve} from '../harness.js';
import {GREY, RED, SWATCH, TINTED, WHITE} from '../samples.js';
import {pageTest} from '../tab.js';

/** Runs in the page. Whether a click at an element's middle would reach it. */
function isInSight(element) {
  const {x, y, width, height} = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

const sized = (width, height) => ({viewport: {width, height}});

pageTest(
  'at 390 px an error is in sight while typing, and so is each control that has the focus',
  async (tab) => {
    await tab.start(SWATCH);
    await tab.page.locator('.CodeMirror').click();
    await tab.type('return oops;', 'return tex2D(_MainTex, pixel.uv) * _Level;');
    const error = tab.page.locator('#messages .error');
    await error.waitFor();
    assert.ok(await error.evaluate(isInSight));
    assert.ok(await tab.page.locator('#viewport').evaluate(isInSight));

    await tab.page.keyboard.press('Escape');
    for (let presses = 0; presses < 25; presses++) {
      await tab.page.keyboard.press('Shift+Tab');
      const focused = await tab.page.evaluateHandle(() => document.activeElement);
      assert.ok(
        await focused.evaluate(isInSight),
        await focused.evaluate((each) => each.ariaLabel ?? each.textContent),
      );
    }
  },
  sized(390, 660),
);

pageTest(
  'at 1024x700 the picture and 20 lines of the editor fit together, and at 320 px so does the header',
  async (tab) => {
    await tab.start(SWATCH);
    const [picture, editor] = await Promise.all(
      ['#viewport', '#editor'].map((each) => tab.page.locator(each).boundingBox()),
    );
    assert.ok(picture.width >= 400 && picture.height >= 270 && picture.y + picture.height <= 700);
    assert.ok(editor.width >= 500 && editor.height >= 20 * 19.2 && editor.y + editor.height <= 700);

    await tab.page.setViewportSize({width: 320, height: 568});
    for (const each of await tab.page.locator('header > *').all()) {
      const {x, width} = await each.boundingBox();
      assert.ok(x >= 0 && x + width <= 320 && (await each.evaluate((one) => one.scrollWidth <= one.clientWidth)));
    }
    assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 320);
  },
  sized(1024, 700),
);

pageTest('the time can be typed or slid, and passes 20 s', async (tab) => {
  await tab.start(SWATCH.replace('> 15', '> 90'));
  await tab.field('Mesh').selectOption('Sphere');
  await tab.field('Timed').check();
  await tab.field('Time in seconds').fill('100');
  await tab.shows(RED);
  await tab.hasValue('Time', '100');
  await tab.field('Time').fill('80');
  await tab.shows(WHITE);
  await tab.hasValue('Time in seconds', '80.00');
});

pageTest(
  'hidden tabs give up their streams, so a seventh works, and each returns when shown',
  async (first, {newTab, own}) => {
    const server = await own(serve());
    const streamsAre = (count) => eventually(async () => assert.equal(await metric(server, 'streams'), count));
    await first.start(TINTED, server.url);
    await first.field('Level, as a number').fill('0.5');
    for (let [tab, count] = [first, 1]; count < 7; count++) {
      await tab.setHidden(true);
      await streamsAre(0);
      tab = await newTab();
      await tab.go(server.url);
      await tab.isIn('Paused');
      await streamsAre(1);
    }
    await first.setHidden(false);
    await first.shows(GREY);
    await streamsAre(2);
  },
);
