// Making and finding elements. Text only ever enters the page as text nodes, so users' markup stays text.

const KEEP_DOWNLOAD_MILLISECONDS = 60_000;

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

export async function untilVisible() {
  while (document.hidden)
    await new Promise((resolve) => document.addEventListener('visibilitychange', resolve, {once: true}));
}

let visibility = new AbortController();
document.addEventListener('visibilitychange', () => {
  visibility.abort();
  visibility = new AbortController();
});

/** A signal for calls that hold a connection for long, which a hidden tab must give up. */
export const whileVisible = () => visibility.signal;

/**
 * @param {HTMLImageElement} image
 * @param {Blob} picture
 */
export function showBlob(image, picture) {
  image.onload = image.onerror = () => URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(picture);
}

/**
 * @param {Blob} content
 * @param {string} download The file's name.
 */
export function saveAs(content, download) {
  const href = URL.createObjectURL(content);
  element('a', {href, download}).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MILLISECONDS);
}

/**
 * Opens the file chooser.
 * @param {{multiple?: boolean, webkitdirectory?: boolean}} options
 * @param {(files: File[]) => void} chosen
 */
export function chooseFiles(options, chosen) {
  const input = element('input', {type: 'file', ...options});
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
