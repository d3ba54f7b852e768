// Controls for a shader's properties, chosen by each one's type and attributes as in Unity's inspector.
import {element} from '../dom.js';
import {textureOf} from '../work/values.js';
import {
  choiceField,
  colorFields,
  numberField,
  resettable,
  row,
  sliderFields,
  toggleField,
  vectorFields,
} from './fields.js';
import {textureFields} from './texture.js';

/** @import {Property} from '../work/values.js' */
/**
 * @typedef {object} Material What the controls act on.
 * @property {(property: Property) => any} own The user's value, if there is one.
 * @property {(property: Property, value: unknown) => void} set
 * @property {(property: Property, value?: unknown) => void} replace The same, but the control is then made anew.
 * @property {(property: Property, picture: File) => void} setTexture
 * @property {(file: string) => Promise<Blob>} thumbnail
 */

/**
 * The arguments of the first attribute whose name matches.
 * @param {Property} property
 * @param {RegExp} name
 */
const attribute = (property, name) => property.attributes.find((each) => name.test(each.name))?.arguments;

/** @param {Property} property */
export const isShown = ({hidden}) => !hidden;

/**
 * @param {Property} property
 * @param {any} value
 * @param {(value: unknown) => void} changed
 * @returns {Node[]}
 */
function numberFields(property, value, changed) {
  const {label, type, options, min = 0, max = 1} = property;
  if (type === 'color') return colorFields(label, value, Boolean(property.hdr), changed);
  if (type === 'vector')
    return vectorFields(
      label,
      [0, 1, 2, 3].map((index) => value[index] ?? 0),
      changed,
    );
  if (options)
    return [
      choiceField(
        label,
        value,
        options.map((option) => [option.label, option.value]),
        changed,
      ),
    ];
  if (attribute(property, /Toggle/i)) return [toggleField(label, value !== 0, (checked) => changed(Number(checked)))];
  if (type !== 'range') return [numberField(label, value, changed)];
  return sliderFields(label, value, {min, max, whole: Boolean(attribute(property, /^IntRange$/i))}, changed);
}

/**
 * @param {Property} property
 * @param {Material} material
 */
function propertyRow(property, material) {
  const {label, value: given = property.default} = property;
  const own = material.own(property);
  // An animated property shows its default until a value replaces the animation.
  const animated = property.type !== 'texture' && typeof given === 'object' && !Array.isArray(given);
  /** @param {unknown} value */
  const set = (value) => {
    made.classList.add('changed');
    material.set(property, value);
  };
  const fields =
    property.type === 'texture'
      ? textureFields(property, {...textureOf(given), ...own}, !attribute(property, /^NoScaleOffset$/i), {
          ...material,
          set,
        })
      : numberFields(property, own ?? (animated ? property.default : given), set);
  const made = resettable(row(label, ...fields), label, own !== undefined, () => material.replace(property));
  made.classList.toggle('animated', animated);
  return made;
}

/**
 * @param {Property[]} properties
 * @param {Material} material
 */
export function propertyRows(properties, material) {
  return properties.filter(isShown).flatMap((property) => {
    const made = propertyRow({...property, label: property.label.trim() || property.name}, material);
    made.title = attribute(property, /^Tooltip$/i)?.join(', ') ?? property.name;
    made.dataset.property = property.name;
    return property.header ? [element('h3', {}, property.header), made] : [made];
  });
}

/**
 * Shows only the rows whose label or name holds the text.
 * @param {HTMLElement} list
 * @param {string} text
 */
export function filterRows(list, text) {
  for (const each of /** @type {NodeListOf<HTMLElement>} */ (list.childNodes)) {
    each.hidden = !`${each.firstChild?.textContent} ${each.dataset.property ?? ''}`
      .toLowerCase()
      .includes(text.toLowerCase());
  }
}
