// The menu of work that the browser keeps from other tabs.
import {byId, element} from '../dom.js';
import {baseName} from '../work/kinds.js';

/** @import {History} from '../work/history.js' */
/** @import {Storage} from '../work/storage.js' */

/**
 * @param {History} history
 * @param {Storage} storage
 * @param {(text: string) => void} refuse
 */
export function startEarlierWork(history, storage, refuse) {
  const menu = byId('earlier-menu');
  menu.addEventListener('beforetoggle', async () => {
    const items = (await storage.others()).map((tab) => {
      const when = new Date(tab.savedAt).toLocaleString([], {dateStyle: 'medium', timeStyle: 'short'});
      const onclick = async () => {
        menu.hidePopover();
        const saved = await storage.read(tab).catch(() => refuse('That work is no longer kept.'));
        if (saved) history.commit(saved.steps[saved.index]);
      };
      return element('button', {type: 'button', onclick}, baseName(tab.subject), element('small', {}, when));
    });
    byId('earlier-list').replaceChildren(...(items.length ? items : [element('p', {}, 'No other tab has left work.')]));
  });
  byId('forget').onclick = async () => {
    if (!confirm('Delete all the work that this browser keeps, and start afresh?')) return;
    await storage.forget();
    location.reload();
  };
}
