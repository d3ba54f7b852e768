// Controls for a shader's properties, chosen by each one's type and attributes as in Unity's inspector.
import {element} from './dom.js';
import {choiceField, colorFields, numberField, row, sliderFields, toggleField, vectorFields} from './fields.js';
import {textureFields} from './texture.js';

/**
 * @typedef {object} Property As /v1/inspect describes it.
 * @property {string} name
 * @property {string} label
 * @property {string} type
 * @property {any} default
 * @property {any} [value]
 * @property {string} [header]
 * @property {boolean} [hidden]
 * @property {boolean} [hdr]
 * @property {{label: string, value: number}[]} [options]
 * @property {number} [min]
 * @property {number} [max]
 * @property {{name: string, arguments: string[]}[]} attributes
 */
/**
 * @typedef {object} Material What the controls act on.
 * @property {(name: string, value: unknown) => void} set
 * @property {(name: string, file: File) => Promise<boolean>} setTexture
 * @property {(file: string) => Promise<Blob>} thumbnail
 */

/**
 * The arguments of the first attribute whose name matches.
 * @param {Property} property
 * @param {RegExp} name
 */
const attribute = (property, name) => property.attributes.find((each) => name.test(each.name))?.arguments;

/** @param {Property} property */
export const isTexture = ({type}) => type === 'texture';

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
  const {name, label, value = property.default} = property;
  if (isTexture(property))
    return row(label, ...textureFields(property, !attribute(property, /^NoScaleOffset$/i), material));
  // An animated property shows its default until a value replaces the animation.
  const animated = typeof value === 'object' && !Array.isArray(value);
  const shown = animated ? property.default : value;
  const made = row(
    label,
    ...numberFields(property, shown, (next) => {
      made.classList.remove('animated');
      material.set(name, next);
    }),
  );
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
