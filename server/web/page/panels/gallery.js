// The built-in effects, as stills: a browser allows a page only six connections.
import {byId, element} from '../dom.js';
import {address} from '../service/call.js';

/** @import {Effect} from '../work/session.js' */
/** @import {Work} from '../work/work.js' */

/**
 * @param {Effect[]} effects
 * @param {(name: string) => void} chosen
 * @returns {(work: Work) => void} Marks the effect that is open, and those that have been edited.
 */
export function drawGallery(effects, chosen) {
  const buttons = effects.map(({name, title, description}) => {
    const still = element('img', {
      alt: '',
      src: address('v1/render.jpeg', {effect: name, width: '240', height: '180'}),
    });
    return element('button', {type: 'button', title: description, onclick: () => chosen(name)}, still, title);
  });
  byId('gallery').replaceChildren(...buttons);
  return ({subject, looks}) => {
    effects.forEach(({name}, index) => {
      buttons[index].ariaCurrent = String(name === subject);
      buttons[index].classList.toggle('edited', Boolean(looks[name]?.shader));
    });
    byId('description').textContent = effects.find(({name}) => name === subject)?.description ?? subject;
  };
}
