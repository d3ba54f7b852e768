// Play, pause and the time slider.
import {byId} from './dom.js';

/** @import {Preview} from './preview.js' */
/** @import {Change} from './scenery.js' */

const TICK_MILLISECONDS = 50;

/**
 * @param {Preview} preview
 * @param {Change} change
 */
export function startTransport(preview, change) {
  const play = byId('play');
  const slider = byId('time', HTMLInputElement);
  const clock = byId('clock');
  let seeks = 0; // While any is on its way, the slider is ahead of the preview's clock.

  const toggle = () => change('speed', {speed: preview.paused ? null : 0});
  play.onclick = toggle;
  byId('viewport').addEventListener('keydown', (event) => {
    if (event.key !== ' ' || event.target !== event.currentTarget) return;
    event.preventDefault();
    toggle();
  });
  slider.oninput = async () => {
    seeks++;
    await change('time', {time: slider.valueAsNumber, speed: 0});
    seeks--;
  };

  setInterval(() => {
    const time = seeks ? slider.valueAsNumber : preview.time;
    const text = `${time.toFixed(time < 100 ? 2 : 0)} s`;
    const span = Number(slider.max);
    play.ariaLabel = preview.paused ? 'Play' : 'Pause';
    if (text === clock.textContent) return;
    clock.textContent = text;
    if (!seeks) slider.valueAsNumber = time > span ? time % span : time;
  }, TICK_MILLISECONDS);
}
