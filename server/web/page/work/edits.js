// What typing in the editor does to the work.
import {baseName, isA, stemOf} from './kinds.js';
import {COPIES, freeName, isEffect, lookOf, setWith, withLook, withNewShader, withSource, without} from './work.js';

/** @import {Work} from './work.js' */
/**
 * @typedef {object} Source A text that the editor can show.
 * @property {string} name
 * @property {string} original As it was before any edit.
 * @property {boolean} isMain Whether it is the subject's shader.
 * @property {boolean} isFile If not, it is built in or generated, and edits go to a copy.
 */

const SHORTEST_TELLING_LINE = 12;
const FEWEST_TELLING_LINES = 5;

/** @param {string} text */
const shaderNameIn = (text) => /^\s*Shader\s*"([^"\n]*)"/im.exec(text)?.[1] ?? '';

/** @param {string} text */
const tellingLines = (text) =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line.length >= SHORTEST_TELLING_LINE);

/**
 * Whether one change has put another shader in this one's place.
 * @param {string} before
 * @param {string} after
 */
function isAnotherShader(before, after) {
  if (!after.trim() || shaderNameIn(before) === shaderNameIn(after)) return false;
  const [was, is] = [tellingLines(before), new Set(tellingLines(after))];
  return was.length >= FEWEST_TELLING_LINES && was.filter((line) => is.has(line)).length < was.length / 2;
}

/**
 * @param {Work} work
 * @param {Source} source
 * @param {string} text
 * @returns {Work}
 */
export function withEdit(work, {name, original, isMain, isFile}, text) {
  const before = work.sources[name]?.trim() || original;
  if (isMain && (isEffect(work) || isA(work.subject, 'shader', 'graph')) && isAnotherShader(before, text)) {
    const emptied = work.sources[name]?.trim() === '' && canRevert(work, name);
    return withNewShader(emptied ? reverted(work, name) : work, baseName(shaderNameIn(text)), text);
  }
  if (isFile) return withSource(work, name, text);
  const shader = freeName(work, `${COPIES}${stemOf(name)}.shader`);
  return withLook(withSource(work, shader, text), {shader});
}

/**
 * @param {Work} work
 * @param {string} name
 */
export const canRevert = (work, name) =>
  Object.hasOwn(work.sources, name) && Boolean(setWith(work, name) || name.startsWith(COPIES));

/**
 * @param {Work} work
 * @param {string} name
 * @returns {Work}
 */
export function reverted(work, name) {
  const next = {...work, sources: without(work.sources, (each) => each === name)};
  return !setWith(work, name) && lookOf(work).shader === name ? withLook(next, {shader: undefined}) : next;
}
