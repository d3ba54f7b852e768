// Follows the file that `serve --watch` names.
import {call, callForJson} from './api.js';
import {sleep} from './dom.js';

/** @import {Json, View} from './api.js' */
/** @import {Workspace} from './workspace.js' */

const RETRY_MILLISECONDS = 1000;

/** @returns {Promise<Json | undefined>} The watched files, when the server has any. */
export const watchedNow = () => call('v1/watch').then((reply) => (reply.status === 204 ? undefined : reply.json()));

/**
 * @param {Json} watched
 * @returns {View}
 */
export function viewOfWatched({shader, files}) {
  return {
    request: {material: {shader}},
    files: new Map(Object.entries(files).map(([name, text]) => [name, new Blob([text])])),
  };
}

/**
 * Never returns. A save keeps the user's values and camera, unless they have opened something else meanwhile.
 * @param {Workspace} workspace
 * @param {Json} first
 */
export async function follow(workspace, first) {
  for (let seen = first; ;) {
    // A server that has restarted counts versions afresh, so after a failure ask without waiting.
    const now = await callForJson(`v1/watch?after=${seen.version}`)
      .catch(() => sleep(RETRY_MILLISECONDS).then(watchedNow))
      .catch(() => undefined);
    if (!now) continue;
    const changed = JSON.stringify(now.files) !== JSON.stringify(seen.files);
    seen = now;
    if (!changed) continue;
    if (workspace.editor.fileName === now.shader) {
      workspace.editor.show(now.shader, now.files[now.shader], true);
      await workspace.setSources(viewOfWatched(now).files);
    } else {
      await workspace.open(viewOfWatched(now));
    }
  }
}
