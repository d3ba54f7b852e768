// The user's own values. One that no longer suits its property is kept, and applies again if the source changes back.
import {baseName, isA} from './kinds.js';
import {freeName, lookOf, withFiles, withLook, without} from './work.js';

/** @import {Json} from '../service/api.js' */
/** @import {Work} from './work.js' */
/**
 * @typedef {object} Property As /v1/inspect describes it.
 * @property {string} name
 * @property {string} label
 * @property {string} type
 * @property {any} default
 * @property {any} [value]
 * @property {string} [dimension]
 * @property {string} [header]
 * @property {boolean} [hidden]
 * @property {boolean} [hdr]
 * @property {{label: string, value: number}[]} [options]
 * @property {number} [min]
 * @property {number} [max]
 * @property {{name: string, arguments: string[]}[]} attributes
 */

/**
 * A texture may be spelled as its name alone.
 * @param {string | Json} value
 * @returns {Json}
 */
export const textureOf = (value) => (typeof value === 'string' ? {file: value} : value);

/**
 * A new default takes over from the user's value, except in a .mat or a texture's slot, where it would not show.
 * @param {Work} work
 * @param {Property} property
 */
export function declarationOf({subject}, {type, dimension, default: fallback}) {
  return dimension ?? (isA(subject, 'material') ? type : `${type} ${fallback}`);
}

/**
 * @param {Work} work
 * @param {Property} property
 */
export function ownValue(work, property) {
  const {values} = lookOf(work);
  if (!Object.hasOwn(values, property.name)) return undefined;
  const {value, declared} = values[property.name];
  return !declared || declared === declarationOf(work, property) ? value : undefined;
}

/**
 * @param {Work} work
 * @param {Property[]} properties
 * @returns {Json} Those that apply, by name.
 */
export function ownValues(work, properties) {
  const pairs = properties.map((property) => [property.name, ownValue(work, property)]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

/**
 * @param {Work} work
 * @param {Property} property
 * @param {any} value Some of a texture's fields, or a whole value. Undefined resets it.
 */
export function withValue(work, property, value) {
  const {values} = lookOf(work);
  if (value === undefined) return withLook(work, {values: without(values, (name) => name === property.name)});
  const whole = property.type === 'texture' ? {...ownValue(work, property), ...textureOf(value)} : value;
  return withLook(work, {
    values: {...values, [property.name]: {value: whole, declared: declarationOf(work, property)}},
  });
}

/**
 * How many values and backgrounds name a file.
 * @param {Work} work
 * @param {string} name
 */
export const usesOf = ({looks}, name) => JSON.stringify(Object.values(looks)).split(JSON.stringify(name)).length - 1;

/**
 * Adds a picture that takes the place of another, and gives the name that it got.
 * @param {Work} work
 * @param {File} picture
 * @param {unknown} replaced
 * @returns {[Work, string]}
 */
export function withPicture(work, picture, replaced) {
  const spare = typeof replaced === 'string' && usesOf(work, replaced) === 1;
  const room = spare ? withFiles(work, new Map([[replaced, undefined]])) : work;
  const name = freeName(room, baseName(picture.name));
  return [withFiles(room, new Map([[name, picture]])), name];
}

/**
 * @param {Work} work
 * @param {Property} property
 * @param {File} picture
 */
export function withTexture(work, property, picture) {
  const [next, file] = withPicture(work, picture, ownValue(work, property)?.file);
  return withValue(next, property, {file});
}
