// Starts the page: joins its parts, then opens a link's view, the watched file or the first effect.
import {Problem, callForJson} from './api.js';
import {byId, chooseFiles, sleep} from './dom.js';
import {acceptDrops} from './drop.js';
import {startExport} from './export.js';
import {drawGallery} from './gallery.js';
import {viewFromLink} from './share.js';
import {startTransport} from './transport.js';
import {follow, viewOfWatched, watchedNow} from './watch.js';
import {Workspace} from './workspace.js';

/** @import {Effect} from './gallery.js' */

const RETRY_MILLISECONDS = 1500;

const workspace = new Workspace();
const {preview, messages} = workspace;

/** @param {string} effect */
const viewOfEffect = (effect) => ({request: {material: {effect}}, files: new Map()});

/** @param {'Live' | 'Paused' | 'Offline'} state */
function showConnection(state) {
  const connection = byId('connection');
  if (connection.dataset.state !== state) connection.textContent = connection.dataset.state = state;
  byId('offline').hidden = state !== 'Offline';
}

/** @returns {Promise<Effect[]>} */
async function effectsOnceReachable() {
  for (;;) {
    try {
      return (await callForJson('v1/effects')).effects;
    } catch (error) {
      if (!(error instanceof Problem && error.unreachable)) throw error;
      showConnection('Offline');
      await sleep(RETRY_MILLISECONDS);
    }
  }
}

function joinControls() {
  startTransport(preview, workspace.change);
  startExport(preview, () => workspace.editor.fileName.replace(/^.*\/|\.shader$/gi, '') || 'picture');
  byId('open').onclick = () => chooseFiles(true, (files) => workspace.take(files));
  acceptDrops(
    document.body,
    (over) => {
      byId('drop-hint').hidden = !over;
    },
    (files) => workspace.take(files),
  );
  addEventListener('hashchange', () => location.reload());
}

async function start() {
  const effects = await effectsOnceReachable();
  const markEffect = drawGallery(effects, (name) => workspace.open(viewOfEffect(name)));
  preview.onchange = () => {
    const {material, staging, camera} = preview.view.request;
    showConnection(!preview.online ? 'Offline' : preview.paused ? 'Paused' : 'Live');
    markEffect(material?.effect ?? staging);
    byId('reset-view').hidden = !camera;
    messages.warn(preview.warnings);
  };
  joinControls();

  let linkError;
  const linked = await viewFromLink().catch((error) => {
    linkError = error;
  });
  const watched = await watchedNow();
  await workspace.open(linked ?? (watched ? viewOfWatched(watched) : viewOfEffect(effects[0].name)));
  if (linkError) messages.report('other', linkError);
  if (watched) await follow(workspace, watched);
}

start().catch((error) => messages.report('other', error));
