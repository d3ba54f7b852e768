// Asks for the token of `serve --token`.
import {byId} from '../dom.js';

/**
 * @param {boolean} refused Whether the server has just refused one.
 * @returns {Promise<string>}
 */
export function askForToken(refused) {
  const dialog = byId('token-dialog', HTMLDialogElement);
  const input = byId('token', HTMLInputElement);
  byId('token-refused').hidden = !refused;
  return new Promise((resolve) => {
    // Nothing works without it, so Esc does not put the question away.
    dialog.onclose = () => (dialog.returnValue ? resolve(input.value.trim()) : dialog.showModal());
    dialog.returnValue = input.value = '';
    dialog.showModal();
  });
}
