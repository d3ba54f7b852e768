// The built-in effects, as stills: a browser allows a page only six connections.
import {address} from './api.js';
import {byId, element} from './dom.js';

/** @typedef {{name: string, title: string, description: string}} Effect */

/**
 * @param {Effect[]} effects
 * @param {(name: string) => void} chosen
 * @returns {(name?: string) => void} Marks the effect that is open.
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
  return (open) => {
    effects.forEach(({name}, index) => {
      buttons[index].ariaCurrent = String(name === open);
    });
    byId('description').textContent = effects.find(({name}) => name === open)?.description ?? '';
  };
}
