// Controls for what surrounds the material: the mesh, the main light and the background.
import {chooseFiles, element} from './dom.js';
import {choiceField, fromHex, row, sliderFields, swatchField, toggleField} from './fields.js';

/** @import {Files, Json} from './api.js' */
/** @typedef {(key: string, patch: Json, files?: Files) => Promise<unknown>} Change */

const MESHES = ['sphere', 'cube', 'quad', 'plane', 'cylinder', 'capsule', 'torus', 'screen'];
const PLAIN_BACKGROUND = [0.13, 0.15, 0.19];

/** @param {string} word */
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
/** @param {string | number[]} color */
const channels = (color) => (typeof color === 'string' ? fromHex(color) : color);

/**
 * @param {Json} request
 * @param {string[]} models
 * @param {(patch: Json) => void} restage
 */
function meshRow(request, models, restage) {
  /** @type {[string, string | null][]} */
  const choices = [['As staged', null]];
  for (const name of [...MESHES, ...models]) choices.push([capitalised(name.replace(/.*\//, '')), name]);
  return row(
    'Mesh',
    choiceField('Mesh', request.mesh ?? null, choices, (mesh) => restage({mesh, camera: null})),
  );
}

/**
 * @param {Json} request
 * @param {Change} change
 */
function backgroundRow({background = null}, change) {
  let color = Array.isArray(background) ? background : PLAIN_BACKGROUND;
  const swatch = swatchField('Background colour', color, (picked) =>
    change('background', {background: (color = picked)}),
  );
  /** @type {[string, string | null][]} */
  const choices = [
    ['As staged', null],
    ['Sky', 'sky'],
    ['Colour', 'colour'],
    ['Transparent', 'transparent'],
    ['Picture…', 'picture'],
  ];
  swatch.hidden = !Array.isArray(background);
  return row(
    'Background',
    choiceField('Background', swatch.hidden ? background : 'colour', choices, (kind) => {
      swatch.hidden = kind !== 'colour';
      if (kind === 'picture') {
        chooseFiles(false, ([file]) => change('background', {background: file.name}, new Map([[file.name, file]])));
      } else {
        change('background', {background: kind === 'colour' ? color : kind});
      }
    }),
    swatch,
  );
}

/**
 * @param {Json[]} lights
 * @param {Change} change
 */
function lightRows([first = {type: 'directional'}, ...others], change) {
  /** @type {Json} */
  const light = {color: [1, 0.957, 0.839], intensity: 1, rotation: [50, -30, 0], ...first};
  /** @param {Json} fields */
  const set = (fields) => change('light', {lights: [Object.assign(light, fields), ...others]});
  /**
   * @param {string} label
   * @param {number} axis
   * @param {number} reach
   */
  const angle = (label, axis, reach) =>
    row(
      label,
      ...sliderFields(
        `Light ${label.toLowerCase()}`,
        light.rotation[axis],
        {min: -reach, max: reach, whole: true},
        (degrees) => set({rotation: light.rotation.with(axis, degrees)}),
      ),
    );
  return [
    row(
      'Colour',
      swatchField('Light colour', channels(light.color), (color) => set({color})),
    ),
    row(
      'Intensity',
      ...sliderFields('Light intensity', light.intensity, {min: 0, max: 4}, (intensity) => set({intensity})),
    ),
    angle('Direction', 1, 180),
    angle('Height', 0, 90),
    row(
      'Shadows',
      toggleField('Shadows', Boolean(light.shadows), (shadows) => set({shadows})),
    ),
  ];
}

/**
 * @param {Json} request What the user has asked for.
 * @param {Json} scene What staging made of it, with the `models` among the files.
 * @param {Change} change
 * @param {(patch: Json) => void} restage For changes that alter the staging.
 */
export function sceneryRows(request, scene, change, restage) {
  return [
    element('h3', {}, 'Scene'),
    meshRow(request, scene.models, restage),
    backgroundRow(request, change),
    element('h3', {}, 'Light'),
    ...lightRows(scene.lights ?? [], change),
  ];
}
