// A benchmark: how long a change in the inspector takes to reach the page's <img>, at 640x480.
import {launch, serve} from './harness.js';

const ROUNDS = 40;

/** Runs in the page. The water's view of its normals is far redder than the pool. */
async function timeOneToggle() {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});
  const box = document.querySelector('[data-property="_ShowNormals"] input');
  const showsNormals = () => {
    canvas.drawImage(document.getElementById('picture'), 280, 260, 80, 80, 0, 0, 1, 1);
    const [red, green] = canvas.getImageData(0, 0, 1, 1).data;
    return green - red < 45;
  };
  canvas.imageSmoothingQuality = 'high';
  const start = performance.now();
  box.click();
  while (showsNormals() !== box.checked) await new Promise(requestAnimationFrame);
  return performance.now() - start;
}

const [server, browser] = await Promise.all([serve(), launch()]);
try {
  const page = await browser.newPage({viewport: {width: 1590, height: 800}});
  await page.goto(server.url, {waitUntil: 'domcontentloaded'});
  await page.addStyleTag({content: '#viewport { flex: none !important; width: 640px; height: 480px }'});
  await page.waitForFunction(
    () => document.getElementById('picture').naturalHeight === 480 && document.querySelector('.row'),
  );
  for (const state of ['playing', 'paused']) {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      await page.waitForTimeout(100 + round);
      times.push(await page.evaluate(timeOneToggle));
    }
    times.sort((a, b) => a - b);
    console.log(`${state}: median ${times[ROUNDS / 2].toFixed(0)} ms, slowest ${times.at(-1).toFixed(0)} ms`);
    await page.locator('#play').click();
  }
} finally {
  await browser.close();
  await server.stop();
}
