// What the page asks of the service about a view.
import {call, callForJson} from './call.js';
import {formOf, withHeld} from './projects.js';

/** @import {FileSet} from '../work/work.js' */
/** @typedef {Record<string, any>} Json */
/**
 * @typedef {object} View Everything that makes a picture.
 * @property {Json} request
 * @property {FileSet[]} sets Each hides those before it.
 * @property {Map<string, Blob | string>} files These go with each request, and hide those of the sets.
 */

const THUMBNAIL_SIDE = 64;

/**
 * @param {View} view
 * @param {AbortSignal} [signal]
 * @returns {Promise<Json>}
 */
export const inspect = ({request, sets, files}, signal) =>
  withHeld(sets, (query) => callForJson(`v1/inspect?${query}`, {method: 'POST', body: formOf(files, request), signal}));

/**
 * @param {string} path
 * @param {View} view
 * @param {AbortSignal} [signal]
 */
export const post = (path, {request, sets, files}, signal) =>
  withHeld(sets, (query) => call(`${path}?${query}`, {method: 'POST', body: formOf(files, request), signal}));

/**
 * @param {View} view
 * @param {AbortSignal} [signal]
 */
export const render = async (view, signal) => (await post('v1/render', view, signal)).blob();

/**
 * @param {string} picture
 * @param {Omit<View, 'request'>} among
 */
export function thumbnailOf(picture, among) {
  const material = {shader: 'Unlit/Texture', properties: {_MainTex: {file: picture}}};
  return render({...among, request: {material, mesh: 'screen', width: THUMBNAIL_SIDE, height: THUMBNAIL_SIDE}});
}

/** @returns {Promise<string[]>} The names that `serve --library` offers. */
export async function libraryNames() {
  /** @type {string[]} */
  const names = [];
  for (let next = '/v1/library?limit=1000'; next;) {
    const page = await callForJson(`.${next}`);
    names.push(...page.items.map((/** @type {Json} */ {path}) => path));
    next = page.next;
  }
  return names;
}
