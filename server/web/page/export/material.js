// Save as .mat: the opened material with the user's values in it, or a new material for a shader.
import {inspect} from '../service/api.js';
import {baseName, isA, stemOf} from '../work/kinds.js';
import {textureOf} from '../work/values.js';
import {exactText, fileIn} from './files.js';
import {changedMaterial, emptyMaterial} from './mat.js';

/** @import {Json, View} from '../service/api.js' */
/** @import {Property} from '../work/values.js' */
/** @import {Change} from './mat.js' */

const NOTHING = '{fileID: 0}';

/**
 * The objects that Unity's importers make of a file.
 * @type {Record<string, string>}
 */
const FILE_IDS = {
  '2D': '2800000',
  Cube: '8900000',
  '3D': '11700000',
  '2DArray': '18700000',
  shader: '4800000',
  graph: '-6465566751694194690',
};

/**
 * Unity knows a file only by the GUID in its .meta file.
 * @param {View} view
 * @param {string} name
 * @param {string} fileId
 */
async function referenceTo(view, name, fileId) {
  const guid = /^guid: *([0-9a-f]{32})/im.exec((await (await fileIn(view, `${name}.meta`))?.text()) ?? '')?.[1];
  return guid && `{fileID: ${fileId}, guid: ${guid}, type: 3}`;
}

/**
 * @param {View} view
 * @param {Property} property
 * @param {any} value
 * @param {string[]} unknown Gets the files that cannot be referred to.
 * @returns {Promise<Change[]>}
 */
async function changesOf(view, {name, type, dimension = '2D'}, value, unknown) {
  if (type !== 'texture') {
    const isAnimated = typeof value === 'object' && !Array.isArray(value);
    return isAnimated ? [] : [{name, kind: Array.isArray(value) ? 'vector' : 'number', value}];
  }
  const {file, ...layout} = textureOf(value);
  const reference = file?.includes('.')
    ? await referenceTo(view, file, FILE_IDS[dimension] ?? FILE_IDS['2D'])
    : file && NOTHING;
  if (file && !reference) unknown.push(baseName(file));
  return [{name, kind: 'texture', value: {...layout, ...(reference && {reference})}}];
}

/**
 * @param {View} view
 * @param {string} mat
 */
async function textOf(view, mat) {
  const content = await fileIn(view, mat);
  if (!content) throw new Error(`${baseName(mat)} is in the server's library, which keeps its files to itself.`);
  const text = await exactText(content);
  if (text === undefined) throw new Error(`${baseName(mat)} is in Unity's binary form. Have Unity save it as text.`);
  return text;
}

/**
 * @param {View} view
 * @param {Json} report
 * @param {string[]} unknown
 */
async function newMaterial(view, {name, shader_file: file}, unknown) {
  const reference = await referenceTo(view, file, isA(file, 'graph') ? FILE_IDS.graph : FILE_IDS.shader);
  if (!reference) unknown.push(`the shader ${name}`);
  return emptyMaterial(stemOf(file), reference || NOTHING);
}

/**
 * @param {string[]} list
 * @param {string[]} words
 */
const missingFrom = (list = [], words = []) => words.filter((word) => !list.includes(word));

/**
 * @param {View} view Its material has the user's values, and no others.
 * @returns {Promise<{text: string, advice: string}>}
 */
export async function asMaterial(view) {
  const {properties: own = {}, ...bare} = view.request.material;
  const report = await inspect(view);
  /** @type {string[]} */
  const unknown = [];
  const text = bare.mat ? await textOf(view, bare.mat) : await newMaterial(view, report, unknown);
  const changes = [];
  for (const property of report.properties) {
    if (bare.mat && !Object.hasOwn(own, property.name)) continue;
    changes.push(...(await changesOf(view, property, bare.mat ? own[property.name] : property.value, unknown)));
  }
  const saved = bare.mat ? await inspect({...view, request: {...view.request, material: bare}}) : {};
  const keywords = {
    on: missingFrom(saved.enabled_keywords, report.enabled_keywords),
    off: missingFrom(report.enabled_keywords, saved.enabled_keywords),
  };
  return {
    text: changedMaterial(text, changes, keywords),
    advice: unknown.length ? `In Unity, assign what came without a .meta file: ${unknown.join(', ')}.` : '',
  };
}
