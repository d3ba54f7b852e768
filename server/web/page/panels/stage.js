// The picture's frame: its size, its camera, and what is said over it when it is not to be believed.
import {byId, debounce} from '../dom.js';
import {connection} from '../service/call.js';
import {lookOf, withView} from '../work/work.js';
import {Orbit} from './orbit.js';

/** @import {Preview} from '../service/preview.js' */
/** @import {History} from '../work/history.js' */
/** @import {Session} from '../work/session.js' */

const MOST_PIXELS = 960 * 720;
const TALLEST_SHAPE = 1.2; // Any taller would cut off a staged subject's sides.
const RESIZE_MILLISECONDS = 150;

/** The viewport's size, unless it is very large or very tall. */
export function pictureSize() {
  const width = Math.max(16, byId('viewport').clientWidth);
  const height = Math.max(16, Math.min(TALLEST_SHAPE * width, byId('viewport').clientHeight));
  const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
  return {width: Math.round(width * scale), height: Math.round(height * scale)};
}

/**
 * @param {string} state
 * @param {string} [notice] Goes over the picture.
 */
export function showState(state, notice = '') {
  const [status, over] = [byId('connection'), byId('notice')];
  if (status.dataset.state !== state) status.textContent = status.dataset.state = status.title = state;
  if (over.textContent !== notice) over.textContent = notice;
  over.hidden = !notice;
}

export const showOffline = () =>
  showState('Offline', 'The server is not answering. The picture will return when it does.');

/**
 * @param {Session} session
 * @param {Preview} preview
 */
function showPictureState(session, preview) {
  if (!connection.online) showOffline();
  else if (session.error && !session.showsSubject)
    showState('Not drawn', 'This cannot be drawn. The message says why, and Undo goes back.');
  else if (preview.stopped && session.showsSubject)
    showState('Stopped', `The picture has stopped: ${preview.stopped.message}`);
  else if (!session.showsSubject) showState('Loading');
  else showState(!preview.streaming ? 'Connecting' : session.paused ? 'Paused' : 'Live');
  byId('picture').classList.toggle('stale', !session.showsSubject);
}

/**
 * @param {History} history
 * @param {Session} session
 * @param {Preview} preview
 * @returns {() => void} Call it when any of those has changed.
 */
export function startStage(history, session, preview) {
  const viewport = byId('viewport');
  const ownCamera = () => lookOf(history.now).view.camera;
  const orbit = new Orbit(viewport, (camera) => history.commit(withView(history.now, {camera}), 'camera'));
  byId('reset-view').onclick = () => {
    const name = ownCamera()?.name;
    viewport.focus();
    history.commit(withView(history.now, {camera: name ? {name} : undefined}));
  };
  new ResizeObserver(debounce(RESIZE_MILLISECONDS, () => session.resize(pictureSize()))).observe(viewport);

  return () => {
    orbit.camera = session.stagedCamera && {...session.stagedCamera, ...ownCamera()};
    byId('reset-view').hidden = !ownCamera()?.position;
    showPictureState(session, preview);
  };
}
