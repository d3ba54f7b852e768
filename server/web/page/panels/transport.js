// Play, pause and the time.
import {byId} from '../dom.js';

/** @import {Clock, Session} from '../work/session.js' */

const TICK_MILLISECONDS = 50;
const SHORTEST_SPAN = 20;
const LATEST = 1e9;

/**
 * The slider's length doubles to keep the time on it.
 * @param {number} time
 */
const spanFor = (time) => SHORTEST_SPAN * 2 ** Math.ceil(Math.log2(Math.max(1, time / SHORTEST_SPAN)));

/**
 * @param {Session} session
 * @param {(clock: Partial<Clock>) => void} set
 */
export function startTransport(session, set) {
  const play = byId('play');
  const slider = byId('time', HTMLInputElement);
  const seconds = byId('seconds', HTMLInputElement);

  const toggle = () => set({paused: !session.paused});
  play.onclick = toggle;
  byId('viewport').addEventListener('keydown', (event) => {
    if (event.key !== ' ' || event.target !== event.currentTarget) return;
    event.preventDefault();
    toggle();
  });
  slider.oninput = () => set({time: slider.valueAsNumber, paused: true});
  seconds.oninput = () => Math.abs(seconds.valueAsNumber) <= LATEST && set({time: seconds.valueAsNumber, paused: true});

  const tick = () => {
    const {time, paused} = session.clock;
    const text = time.toFixed(time < 1000 ? 2 : 0);
    play.ariaLabel = paused ? 'Play' : 'Pause';
    if (document.activeElement !== seconds && seconds.value !== text) seconds.value = text;
    if (document.activeElement !== slider || time > Number(slider.max)) slider.max = String(spanFor(time));
    slider.valueAsNumber = time;
  };
  setInterval(tick, TICK_MILLISECONDS);
  return tick;
}
