// Keeps sets of files on the server, each over the one before, so that a request need only name the last.
import {isA} from '../work/kinds.js';
import {Problem, call, callForJson} from './call.js';

/** @import {FileSet} from '../work/work.js' */

const MOST_HELD = 4;

/** @type {Map<string, Promise<{id: string, files: string[]}>>} The least lately used is first. */
const held = new Map();

/** @param {FileSet[]} sets */
export const keyOf = (sets) => sets.map(({id}) => id).join();

/** @param {Blob | string} content */
export const blobOf = (content) => (content instanceof Blob ? content : new Blob([content]));

/**
 * @param {Map<string, Blob | string>} files
 * @param {object} [request]
 */
export function formOf(files, request = {}) {
  const form = new FormData();
  form.append('request', JSON.stringify(request));
  for (const [name, content] of files) form.append(isA(name, 'bundle') ? 'bundle' : 'file', blobOf(content), name);
  return form;
}

/** @param {string} key */
function release(key) {
  held
    .get(key)
    ?.then(({id}) => call(`v1/projects/${id}`, {method: 'DELETE', keepalive: true}))
    .catch(() => {});
  held.delete(key);
}

addEventListener('pagehide', () => [...held.keys()].forEach(release));

/** @param {FileSet[]} sets */
async function upload(sets) {
  const {blobs, name} = sets[sets.length - 1];
  try {
    return await withHeld(sets.slice(0, -1), (query) =>
      callForJson(`v1/projects?${query}`, {method: 'POST', body: formOf(blobs)}),
    );
  } catch (error) {
    // A browser that is still sending when the server refuses reports only a broken connection.
    if (!(error instanceof Problem) || error.status) throw error;
    await call('healthz');
    throw new Problem(413, {detail: `The server did not take ${name || 'these files'}: see its --max-body.`});
  }
}

/** @param {FileSet[]} sets */
function hold(sets) {
  const key = keyOf(sets);
  const project = held.get(key) ?? /** @type {Promise<any>} */ (upload(sets));
  held.delete(key);
  held.set(key, project);
  project.catch(() => held.get(key) === project && held.delete(key));
  [...held.keys()].slice(0, -MOST_HELD).forEach(release);
  return project;
}

/**
 * Makes a call that names the sets, and sends them again if the server has forgotten them.
 * @template Result
 * @param {FileSet[]} sets
 * @param {(query: string, id: string) => Promise<Result>} action
 * @returns {Promise<Result>}
 */
export async function withHeld(sets, action) {
  if (!sets.length) return action('', '');
  if (sets.at(-1)?.watched) return action('project=watch', 'watch');
  /** @param {{id: string}} project */
  const act = ({id}) => action(`project=${id}`, id);
  const project = hold(sets);
  try {
    return await act(await project);
  } catch (error) {
    if (!(error instanceof Problem && error.pointer === '/project')) throw error;
    if (held.get(keyOf(sets)) === project) held.delete(keyOf(sets));
    return act(await hold(sets));
  }
}

/** @param {FileSet} set */
export const namesHeld = async (set) => (await hold([set])).files;

/**
 * A file's bytes. Only the server unpacks bundles.
 * @param {FileSet} set
 * @param {string} name
 * @returns {Promise<Blob>}
 */
export async function contentOf(set, name) {
  const query = new URLSearchParams({name});
  return set.blobs.get(name) ?? (await withHeld([set], (_, id) => call(`v1/projects/${id}/file?${query}`))).blob();
}
