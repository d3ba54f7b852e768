// A texture property's control: a target to click or drop a picture on, with its tiling and offset.
import {chooseFiles, element, showBlob} from '../dom.js';
import {baseName} from '../work/kinds.js';
import {acceptDrops} from './drop.js';
import {line, vectorFields} from './fields.js';

/** @import {Property} from '../work/values.js' */
/** @import {Material} from './properties.js' */

/**
 * @param {Property} property
 * @param {(value: unknown) => void} changed
 * @param {{tiling?: number[], offset?: number[]}} value
 */
const layoutLines = ({label}, changed, {tiling = [1, 1], offset = [0, 0]}) => [
  line('Tiling', ...vectorFields(`${label} tiling`, tiling, (next) => changed({tiling: next}))),
  line('Offset', ...vectorFields(`${label} offset`, offset, (next) => changed({offset: next}))),
];

/**
 * @param {Property} property
 * @param {{file?: string, tiling?: number[], offset?: number[]}} value
 * @param {boolean} tiles Whether tiling and offset apply.
 * @param {Omit<Material, 'set'> & {set: (value: unknown) => void}} material
 */
export function textureFields(property, value, tiles, material) {
  const {label, default: fallback} = property;
  const {file = ''} = value;
  const target = element('button', {type: 'button', className: 'texture', ariaLabel: `${label}: choose a picture`});
  /** @param {File[]} files */
  const take = ([picture]) => picture && material.setTexture(property, picture);
  target.onclick = () => chooseFiles({}, take);
  acceptDrops(target, (over) => target.classList.toggle('targeted', over), take);
  // Unity's plain textures and the samples have names, but are no files.
  if (!file.includes('.')) {
    target.classList.add('empty');
    target.append(element('span', {}, 'Drop a picture'));
    return [target];
  }

  const thumbnail = element('img', {alt: ''});
  target.append(thumbnail, element('span', {}, baseName(file)));
  material.thumbnail(file).then(
    (picture) => showBlob(thumbnail, picture),
    () => {},
  );
  const clear = element('button', {type: 'button', className: 'clear', ariaLabel: `${label}: remove the picture`}, '✕');
  clear.onclick = () => {
    target.focus();
    material.replace(property, {file: ['white', 'black', 'bump', 'red'].includes(fallback) ? fallback : 'gray'});
  };
  return [target, clear, ...(tiles ? layoutLines(property, material.set, value) : [])];
}
