// The files that a picture reads, and their spelling in a JSON request.
import {inspect} from '../service/api.js';
import {blobOf, contentOf} from '../service/projects.js';
import {withStagingKept} from '../work/staging.js';

/** @import {Json, View} from '../service/api.js' */
/**
 * @typedef {object} Parcel A picture with what it needs, and nothing else.
 * @property {Json} request
 * @property {Map<string, Blob>} files One that is a File of the same name is as it was on the user's disk.
 */

/**
 * @param {View} view
 * @param {string} name
 * @returns {Promise<Blob | undefined>} Undefined for one that is built in, or in the server's library.
 */
export async function fileIn({sets, files}, name) {
  const own = files.get(name);
  if (own !== undefined) return blobOf(own);
  const set = sets.findLast(({names}) => names.includes(name));
  return set && contentOf(set, name);
}

/**
 * @param {View} view
 * @returns {Promise<Parcel>}
 */
export async function parcelOf(view) {
  const report = await inspect(view);
  // To stage a .mat, the server also reads prefabs and scenes that turn out to be of no use.
  const request = view.sets.length && view.request.material?.mat ? withStagingKept(view.request, report) : view.request;
  const files = new Map();
  for (const name of (request === view.request ? report : await inspect({...view, request})).files) {
    const content = await fileIn(view, name);
    if (content) files.set(name, content);
  }
  return {request, files};
}

/** @param {Iterable<Blob>} blobs */
export const sizeOf = (blobs) => [...blobs].reduce((sum, {size}) => sum + size, 0);

/**
 * @param {Blob} content
 * @returns {Promise<string>}
 */
export function dataUri(content) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(content);
  });
}

/**
 * @param {Blob} content
 * @returns {Promise<string | undefined>} Its text, if that gives the same bytes back.
 */
export async function exactText(content) {
  const bytes = new Uint8Array(await content.arrayBuffer());
  try {
    return bytes.includes(0) ? undefined : new TextDecoder('utf-8', {fatal: true, ignoreBOM: true}).decode(bytes);
  } catch {
    return undefined;
  }
}

/**
 * @param {Parcel} parcel
 * @returns {Promise<Json>}
 */
export async function wholeRequest({request, files}) {
  const entries = [...files].map(async ([name, content]) => {
    const text = await exactText(content);
    return [name, text === undefined || text.startsWith('data:') ? await dataUri(content) : text];
  });
  return files.size ? {...request, files: Object.fromEntries(await Promise.all(entries))} : request;
}
