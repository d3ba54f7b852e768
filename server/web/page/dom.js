// Making and finding elements. Text only ever enters the page as text nodes, so users' markup stays text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {Kind} */ (found);
}

/**
 * Runs `action` once calls have stopped for a while.
 * @param {number} milliseconds
 * @param {() => void} action
 */
export function debounce(milliseconds, action) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Opens the file chooser.
 * @param {boolean} multiple
 * @param {(files: File[]) => void} chosen
 */
export function chooseFiles(multiple, chosen) {
  const input = element('input', {type: 'file', multiple});
  input.onchange = () => chosen([...(input.files ?? [])]);
  input.click();
}

/**
 * Gives the focus back to the control of the same label once a panel has been drawn anew.
 * @param {HTMLElement} panel
 * @param {() => void} redraw
 */
export function keepingFocus(panel, redraw) {
  const label = panel.contains(document.activeElement) && document.activeElement?.ariaLabel;
  redraw();
  const control = label && panel.querySelector(`[aria-label="${CSS.escape(label)}"]`);
  if (control instanceof HTMLElement) control.focus();
}
