// Controls for what surrounds the material: the mesh, the stage, the clip, the camera, the background and the light.
import {chooseFiles, element} from '../dom.js';
import {baseName} from '../work/kinds.js';
import {STAGES_OF_A_MESH} from '../work/staging.js';
import {meshFields} from '../work/work.js';
import {choiceField, fromHex, resettable, row, sliderFields, swatchField, toggleField} from './fields.js';

/** @import {Json} from '../service/api.js' */
/**
 * @typedef {object} Scenery What the controls show.
 * @property {Json} view The user's own fields.
 * @property {Json[] | undefined} lights The stage's, unless a scene has its own.
 * @property {string[] | undefined} models Undefined unless the subject is a material.
 * @property {string[]} clips
 * @property {string[]} cameras
 */
/**
 * @typedef {object} Actions
 * @property {(fields: Json) => void} set
 * @property {(fields: Json) => void} replace The same, but the controls are then made anew.
 * @property {(picture: File) => void} setBackground
 */

const MESHES = ['sphere', 'cube', 'quad', 'plane', 'cylinder', 'capsule', 'torus', 'screen'];
const STAGES = [...STAGES_OF_A_MESH, 'sprite', 'screen', 'image-effect', 'skybox'];
const PLAIN_BACKGROUND = [0.13, 0.15, 0.19];

/** @param {string} name */
const titleOf = (name) =>
  /^[a-z-]+$/.test(name) ? name[0].toUpperCase() + name.slice(1).replace('-', ' ') : baseName(name);
/** @param {string | number[]} color */
const channels = (color) => (typeof color === 'string' ? fromHex(color) : color);

/**
 * No row if there is nothing to choose.
 * @param {string} label
 * @param {string} unset What to call the choice of none.
 * @param {string | undefined} value
 * @param {string[]} names
 * @param {(name?: string) => void} changed
 */
export function pickerRows(label, unset, value, names, changed) {
  /** @type {[string, string | undefined][]} */
  const choices = [[unset, undefined]];
  for (const name of names) choices.push([titleOf(name), name]);
  return names.length || value ? [row(label, choiceField(label, value, choices, changed))] : [];
}

/**
 * @param {Json} view
 * @param {string[]} models
 * @param {Actions} actions
 */
function stageRows({mesh, staging}, models, {replace}) {
  /** @param {string} [stage] */
  const takesMesh = (stage) => !stage || STAGES_OF_A_MESH.includes(stage);
  return [
    ...pickerRows('Mesh', 'As staged', mesh, [...MESHES, ...models], (name) =>
      replace({...meshFields(name), staging: takesMesh(staging) ? staging : undefined}),
    ),
    ...pickerRows('Stage', 'Automatic', staging, STAGES, (name) =>
      replace({...(takesMesh(name) ? {camera: undefined} : meshFields()), staging: name}),
    ),
  ];
}

/**
 * @param {Json} view
 * @param {Actions} actions
 */
function backgroundRow({background}, {set, replace, setBackground}) {
  const isColour = Array.isArray(background);
  /** @type {[string, string | undefined][]} */
  const choices = [
    ['As staged', undefined],
    ['Sky', 'sky'],
    ['Colour', 'colour'],
    ['Transparent', 'transparent'],
    ['Picture…', 'picture'],
  ];
  const select = choiceField('Background', isColour ? 'colour' : background, choices, (kind) => {
    if (kind !== 'picture') return replace({background: kind === 'colour' ? PLAIN_BACKGROUND : kind});
    select.selectedIndex = shown; // The chooser may be cancelled.
    return chooseFiles({}, ([picture]) => setBackground(picture));
  });
  const shown = select.selectedIndex;
  const swatch = isColour ? [swatchField('Background colour', background, (color) => set({background: color}))] : [];
  return row('Background', select, ...swatch);
}

/**
 * @param {Json} view
 * @param {Json[]} staged
 * @param {Actions} actions
 */
function lightRows(view, staged, {set, replace}) {
  const [first = {type: 'directional'}, ...others] = view.lights ?? staged;
  /** @type {Json} */
  let light = {color: [1, 1, 1], intensity: 1, rotation: [50, -30, 0], ...first};
  const heading = resettable(
    element('div', {className: 'row'}, element('h3', {}, 'Light')),
    'the light',
    Boolean(view.lights),
    () => replace({lights: undefined}),
  );
  /** @param {Json} fields */
  const change = (fields) => {
    light = {...light, ...fields};
    heading.classList.add('changed');
    set({lights: [light, ...others]});
  };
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
        light.rotation[axis] - 360 * Math.round(light.rotation[axis] / 360),
        {min: -reach, max: reach, whole: true},
        (degrees) => change({rotation: light.rotation.with(axis, degrees)}),
      ),
    );
  return [
    heading,
    row(
      'Colour',
      swatchField('Light colour', channels(light.color), (color) => change({color})),
    ),
    row(
      'Intensity',
      ...sliderFields('Light intensity', light.intensity, {min: 0, max: 4}, (intensity) => change({intensity})),
    ),
    angle('Direction', 1, 180),
    angle('Height', 0, 90),
    row(
      'Shadows',
      toggleField('Shadows', Boolean(light.shadows), (shadows) => change({shadows})),
    ),
  ];
}

/**
 * @param {Scenery} scenery
 * @param {Actions} actions
 */
export function sceneryRows({view, lights, models, clips, cameras}, actions) {
  return [
    element('h3', {}, 'Scene'),
    ...(models ? stageRows(view, models, actions) : []),
    ...pickerRows('Clip', 'As saved', view.animation, clips, (animation) => actions.replace({animation})),
    ...pickerRows('Camera', 'Main camera', view.camera?.name, cameras, (name) =>
      actions.replace({camera: name ? {name} : undefined}),
    ),
    backgroundRow(view, actions),
    ...(lights ? lightRows(view, lights, actions) : []),
  ];
}
