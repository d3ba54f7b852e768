// Follows the file that `serve --watch` names. Its files are a project that the server already has.
import {sleep, untilVisible, whileVisible} from '../dom.js';
import {call, patiently} from '../service/call.js';
import {baseName, isA, subjectsAmong} from './kinds.js';
import {withProject} from './work.js';

/** @import {Json} from '../service/api.js' */
/** @import {History} from './history.js' */
/** @import {Work} from './work.js' */

const RETRY_MILLISECONDS = 1000;

/**
 * @param {RequestInit} [options]
 * @returns {Promise<Json | undefined>} The watched files, when the server has any.
 */
export async function watchedNow(query = '', options = {}) {
  const reply = await call(`v1/watch${query}`, options);
  return reply.status === 204 ? undefined : reply.json();
}

/**
 * @param {Work} work
 * @param {Json} watched
 * @returns {Work}
 */
export function withWatched(work, {version, shader: name, files}) {
  const project = {id: `watch ${version}`, name: baseName(name), blobs: new Map(), names: Object.keys(files)};
  if (work.project?.id === project.id) return work;
  const subjects = isA(name, 'bundle') ? subjectsAmong(project.names) : [name];
  const subject = subjects.includes(work.subject) ? work.subject : (subjects[0] ?? work.subject);
  return {...withProject(work, {...project, watched: name}), subject};
}

/**
 * Never returns.
 * @param {History} history
 * @param {Json} first
 */
export async function follow(history, {version}) {
  for (let seen = version; ;) {
    await untilVisible();
    const signal = whileVisible();
    const watched = await patiently(() => watchedNow(`?after=${seen}`, {signal}), signal).catch(() => undefined);
    if (!watched) await sleep(RETRY_MILLISECONDS);
    else if (watched.version !== seen) history.commit(withWatched(history.now, watched), 'watch');
    seen = watched?.version ?? seen;
  }
}
