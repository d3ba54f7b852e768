// The Export dialog: downloads, and the view as text to copy.
import {render} from './api.js';
import {byId, element} from './dom.js';
import {SPELLINGS} from './share.js';

/** @import {Json} from './api.js' */
/** @import {Preview} from './preview.js' */

const KEEP_DOWNLOAD_MILLISECONDS = 60_000;

/**
 * @param {Preview} preview
 * @param {() => string} stem What to call a downloaded file.
 */
export function startExport(preview, stem) {
  const dialog = byId('export-dialog', HTMLDialogElement);
  const size = byId('export-size', HTMLSelectElement);
  const kind = byId('share-kind', HTMLSelectElement);
  const text = byId('share-text', HTMLTextAreaElement);
  const status = byId('export-status');

  /** @param {Json} [fields] */
  function viewNow(fields) {
    const [width, height] = size.value.split('×').map(Number);
    /** @type {Json} */
    const request = {
      ...preview.view.request,
      width,
      height,
      time: Number(preview.time.toFixed(3)),
      speed: undefined,
      ...fields,
    };
    return {request, files: preview.view.files};
  }

  /** @param {() => Promise<string>} action Gives what to say when it is done. */
  async function attempt(action) {
    status.textContent = await action().catch((error) => error.message);
  }

  // One at a time, so that a slow spelling cannot land on top of a later one.
  let spelling = Promise.resolve();
  function spell() {
    spelling = spelling.then(() =>
      attempt(async () => {
        text.value = '';
        text.value = await SPELLINGS[kind.value](viewNow(kind.value === 'link' && preview.paused ? {speed: 0} : {}));
        return '';
      }),
    );
  }

  /**
   * @param {string} id
   * @param {() => Json} fields
   */
  function offerDownload(id, fields) {
    const button = byId(id, HTMLButtonElement);
    button.onclick = async () => {
      button.disabled = true;
      status.textContent = 'Rendering…';
      await attempt(async () => {
        const view = viewNow(fields());
        const href = URL.createObjectURL(await render(view));
        const download = `${stem()}.${view.request.format.replace('apng', 'png')}`;
        element('a', {href, download}).click();
        setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MILLISECONDS);
        return `Saved ${download}`;
      });
      button.disabled = false;
      button.focus();
    };
  }

  offerDownload('download-still', () => ({format: 'png'}));
  offerDownload('download-loop', () => ({
    format: byId('loop-format', HTMLSelectElement).value,
    fps: 25, // A whole number of GIF's hundredths of a second.
    [byId('loop-turn', HTMLInputElement).checked ? 'turntable' : 'duration']: byId('loop-seconds', HTMLInputElement)
      .valueAsNumber,
  }));
  size.onchange = kind.onchange = spell;
  byId('export').onclick = () => {
    text.value = '';
    dialog.showModal();
    spell();
  };
  byId('copy').onclick = () =>
    attempt(async () => {
      text.select();
      if (!isSecureContext) return 'Press Ctrl+C to copy.';
      await navigator.clipboard.writeText(text.value);
      return 'Copied';
    });
}
