// Starts the page: restores the work, joins the panels to it, and then opens a link's view or the watched file.
import {byId, chooseFiles} from './dom.js';
import {ExportDialog} from './export/dialog.js';
import {openLink} from './export/link.js';
import {acceptDrops, chooseFolder} from './panels/drop.js';
import {startEarlierWork} from './panels/earlier.js';
import {drawGallery} from './panels/gallery.js';
import {Grid} from './panels/grid.js';
import {Inspector} from './panels/inspector.js';
import {Messages, warningsIn} from './panels/messages.js';
import {SourcePanel} from './panels/source.js';
import {pictureSize, showOffline, showState, startStage} from './panels/stage.js';
import {askForToken} from './panels/token.js';
import {startTransport} from './panels/transport.js';
import {libraryNames} from './service/api.js';
import {call, callForJson, connection, patiently} from './service/call.js';
import {Preview} from './service/preview.js';
import {takeFiles} from './work/arrivals.js';
import {History} from './work/history.js';
import {subjectsAmong} from './work/kinds.js';
import {Session} from './work/session.js';
import {Storage} from './work/storage.js';
import {follow, watchedNow, withWatched} from './work/watch.js';
import {newWork, withNewShader, withProject} from './work/work.js';

/** @import {Clock, Effect} from './work/session.js' */
/** @import {Work} from './work/work.js' */

connection.askForToken = askForToken;
connection.onchange = () => (connection.online ? showState('Loading') : showOffline());
const storage = new Storage();
const [saved, effects, watched] = await Promise.all([
  storage.restore(),
  patiently(async () => /** @type {Effect[]} */ ((await callForJson('v1/effects')).effects)),
  patiently(watchedNow),
]);

const history = new History(saved?.steps ?? [newWork(effects[0].name)], saved?.index ?? 0);
const preview = new Preview(byId('picture', HTMLImageElement));
const session = new Session(history, preview, effects);
const source = new SourcePanel(history, session);
const messages = new Messages({
  holds: (diagnostic) => source.holds(diagnostic),
  goTo: (diagnostic) => {
    revealPanel('source');
    source.goTo(diagnostic);
  },
});
const inspector = new Inspector(history, session, messages);
const grid = new Grid(open);
const markGallery = drawGallery(effects, open);
const showStage = startStage(history, session, preview);
const showClock = startTransport(session, setClock);
/** @type {string[]} */
let library = [];
let opening = 0;

/** @param {string} subject */
function open(subject) {
  if (subject !== history.now.subject) history.commit({...history.now, subject});
}

const save = () => storage.save({steps: history.steps, index: history.index, clock: session.clock});

/** @param {Partial<Clock>} clock */
function setClock(clock) {
  session.setClock(clock);
  save();
}

/** @param {'source' | 'files'} shown */
function showPanel(shown) {
  for (const id of ['source', 'files']) {
    byId(id).hidden = id !== shown;
    byId(`${id}-tab`).ariaPressed = String(id === shown);
  }
  grid.update(history.now, library);
}

/**
 * On a phone it may have been scrolled away.
 * @param {'source' | 'files'} shown
 */
function revealPanel(shown) {
  showPanel(shown);
  byId('desk').scrollIntoView({block: 'nearest'});
}

/** @param {Work} work */
const hasChoice = ({project}) => subjectsAmong(project?.names ?? []).length > 1;

function showMessages() {
  const {latest, error, showsSubject} = session;
  const passes = error || !showsSubject ? 0 : latest?.report.passes?.length;
  messages.update({
    errors: [error, storage.error],
    warnings: showsSubject ? warningsIn(preview.warnings, latest?.report.warnings) : [],
    note: opening ? 'Opening…' : passes ? `Compiled: ${passes} ${passes === 1 ? 'pass' : 'passes'}.` : '',
  });
  byId('picture').ariaBusy = String(session.busy || opening > 0);
}

function showStatus() {
  showStage();
  showClock();
  showMessages();
}

function showWork() {
  byId('undo', HTMLButtonElement).disabled = !history.canGo(-1);
  byId('redo', HTMLButtonElement).disabled = !history.canGo(1);
  markGallery(history.now);
  source.update();
  inspector.update(library);
  grid.update(history.now, library);
  showStatus();
}

/** @param {() => Promise<unknown>} action It opens something, and throws if it cannot. */
async function attempt(action) {
  const {project} = history.now;
  opening++;
  messages.clearNotices();
  showMessages();
  await action().catch((error) => messages.refuse(error.message));
  opening--;
  showMessages();
  if (history.now.project !== project && hasChoice(history.now)) revealPanel('files');
}

/** @param {File[]} files */
const take = (files) =>
  attempt(() => takeFiles(history, files, {latest: session.latest, tell: messages.tell, refuse: messages.refuse}));

const followLink = () =>
  attempt(async () => {
    const clock = await openLink(
      history,
      effects.map(({name}) => name),
    );
    if (clock) setClock(clock);
  });

/** @param {string} pipeline */
const newShader = (pipeline) =>
  attempt(async () => {
    byId('new-menu').hidePopover();
    const text = await (await call(`new/${pipeline}.shader`)).text();
    history.commit(withNewShader(history.now, 'New', text));
    revealPanel('source');
  });

/** @param {KeyboardEvent} event */
function undoByKey(event) {
  const key = event.key.toLowerCase();
  const isText =
    event.target instanceof Element && event.target.closest('textarea, [type=search], [type=text], dialog');
  if (isText || !(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key)) return;
  event.preventDefault();
  history.go(key === 'z' && !event.shiftKey ? -1 : 1);
}

function joinControls() {
  new ExportDialog(history, session);
  startEarlierWork(history, storage, messages.refuse);
  byId('undo').onclick = () => history.go(-1);
  byId('redo').onclick = () => history.go(1);
  byId('open').onclick = () => chooseFiles({multiple: true}, take);
  byId('open-folder').onclick = () => chooseFolder(take);
  byId('close-files').onclick = () => history.commit(newWork(effects[0].name));
  byId('source-tab').onclick = () => showPanel('source');
  byId('files-tab').onclick = () => showPanel('files');
  for (const pipeline of ['builtin', 'urp']) byId(`new-${pipeline}`).onclick = () => newShader(pipeline);
  acceptDrops(document.body, (over) => (byId('drop-hint').hidden = !over), take);
  addEventListener('keydown', undoByKey);
  addEventListener('hashchange', followLink);
  addEventListener('beforeunload', (event) => storage.atRisk && event.preventDefault());
}

if (watched) history.commit(withWatched(history.now, watched));
else if (history.now.project?.watched) history.commit({...withProject(history.now), subject: effects[0].name});
const isRestored = history.now.subject === saved?.steps[saved.index].subject;

history.onchange = () => {
  if (!opening) messages.clearNotices();
  session.update();
  save();
};
session.onchange = showWork;
connection.onchange = preview.onchange = storage.onchange = showStatus;
joinControls();
session.resize(pictureSize());
if (isRestored && saved?.clock) session.setClock(saved.clock);
if (hasChoice(history.now) && history.now.subject !== watched?.shader) showPanel('files');
followLink();
if (watched) follow(history, watched);

library = await patiently(libraryNames);
if (library.length && !saved && !watched) showPanel('files');
showWork();
