// A texture property's control: a target to click or drop a picture on, with its tiling and offset.
import {chooseFiles, element} from './dom.js';
import {acceptDrops} from './drop.js';
import {line, vectorFields} from './fields.js';

/** @import {Material, Property} from './properties.js' */

/**
 * @param {Property} property
 * @param {boolean} tiles Whether tiling and offset apply.
 * @param {Material} material
 */
export function textureFields({name, label, value, default: fallback}, tiles, material) {
  const {file = '', tiling = [1, 1], offset = [0, 0]} = value;
  const thumbnail = element('img', {alt: ''});
  const caption = element('span');
  const target = element(
    'button',
    {type: 'button', className: 'texture', ariaLabel: `${label}: choose a picture`},
    thumbnail,
    caption,
  );
  const clear = element('button', {type: 'button', className: 'clear', ariaLabel: `${label}: remove the picture`}, '✕');
  const layout = tiles
    ? [
        line('Tiling', ...vectorFields(`${label} tiling`, tiling, (next) => material.set(name, {tiling: next}))),
        line('Offset', ...vectorFields(`${label} offset`, offset, (next) => material.set(name, {offset: next}))),
      ]
    : [];

  /** @param {string} shown A file's name, or that of one of Unity's plain textures. */
  function show(shown) {
    const empty = !shown.includes('.');
    target.classList.toggle('empty', empty);
    caption.textContent = empty ? 'Drop a picture' : shown.replace(/.*\//, '');
    for (const each of [clear, ...layout]) each.hidden = empty;
    thumbnail.removeAttribute('src');
    if (empty) return;
    material.thumbnail(shown).then(
      (picture) => {
        thumbnail.onload = () => URL.revokeObjectURL(thumbnail.src);
        thumbnail.src = URL.createObjectURL(picture);
      },
      () => {},
    );
  }

  /** @param {File[]} files */
  async function take([picture]) {
    if (picture && (await material.setTexture(name, picture))) show(picture.name);
  }

  target.onclick = () => chooseFiles(false, take);
  acceptDrops(target, (over) => target.classList.toggle('targeted', over), take);
  clear.onclick = () => {
    material.set(name, {file: ['white', 'black', 'bump', 'red'].includes(fallback) ? fallback : 'gray'});
    show('');
    target.focus();
  };
  show(file);
  return [target, clear, ...layout];
}
