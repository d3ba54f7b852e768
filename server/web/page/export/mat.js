// Changes values in the text of a Unity material, and leaves every other byte as it is.
//
// Unity has written a list of values in three ways: `- _Name: value`, and before 5.6 `- first:` or `data:` with
// `name: _Name` and `second: value` under it. A new value is written as its list's others are.

/**
 * @typedef {object} Change
 * @property {string} name
 * @property {'number' | 'vector' | 'texture'} kind
 * @property {any} value A texture's may have `reference`, `tiling` and `offset`.
 */

const LISTS = {texture: 'm_TexEnvs', number: 'm_Floats', vector: 'm_Colors'};
const NO_TEXTURE = {reference: '{fileID: 0}', tiling: [1, 1], offset: [0, 0]};

/**
 * @param {string} name
 * @param {string} shader A reference.
 */
export const emptyMaterial = (name, shader) => `%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!21 &2100000
Material:
  serializedVersion: 6
  m_ObjectHideFlags: 0
  m_Name: '${name.replaceAll("'", "''")}'
  m_Shader: ${shader}
  m_ShaderKeywords:
  m_CustomRenderQueue: -1
  m_SavedProperties:
    serializedVersion: 3
    m_TexEnvs: []
    m_Floats: []
    m_Colors: []
`;

/**
 * @param {string} letters
 * @param {number[]} numbers A colour's alpha may be left out.
 */
const flowMap = (letters, numbers) =>
  `{${[...letters].map((letter, at) => `${letter}: ${numbers[at] ?? 1}`).join(', ')}}`;

/**
 * A texture's fields, as Unity names them.
 * @param {{reference?: string, tiling?: number[], offset?: number[]}} value
 */
const textureFields = ({reference, tiling, offset}) =>
  Object.entries({
    m_Texture: reference,
    m_Scale: tiling && flowMap('xy', tiling),
    m_Offset: offset && flowMap('xy', offset),
  }).filter(([, text]) => text);

/** @param {Change} change */
const plainText = ({kind, value}) => (kind === 'vector' ? flowMap('rgba', value) : String(Number(value)));

/**
 * Rewrites what follows a key's colon: the rest of its line, and the lines that belong to it.
 * @param {string} text
 * @param {string} key
 * @param {(value: string, indent: string) => string} rewrite
 */
function withField(text, key, rewrite) {
  const field = new RegExp(`^( +)${key}:(.*(?:\\n\\1[ -].*)*)`, 'm');
  return text.replace(field, (_, indent, value) => `${indent}${key}:${rewrite(value, indent)}`);
}

/**
 * @param {string} list
 * @param {Change} change
 * @returns {string | undefined} Undefined if the list lacks it.
 */
function withValueReplaced(list, change) {
  const value = '(?:\\s+m_\\w+: \\{[^}]*\\})+| \\{[^}]*\\}| .*';
  const entry = new RegExp(`((?:- ${change.name}|name: ${change.name}\\s+second):)(${value})`);
  /** @param {string} was */
  const withTexture = (was) =>
    textureFields(change.value).reduce(
      (text, [key, field]) => text.replace(new RegExp(`${key}: \\{[^}]*\\}`), `${key}: ${field}`),
      was,
    );
  if (!entry.test(list)) return undefined;
  return list.replace(
    entry,
    (_, head, was) => head + (change.kind === 'texture' ? withTexture(was) : ` ${plainText(change)}`),
  );
}

/**
 * @param {string} material
 * @param {string} indent That of the list's key.
 * @param {Change} change
 */
function newEntry(material, indent, change) {
  const {name, kind, value} = change;
  const [head, inner] = /^ +data:$/m.test(material)
    ? [['  data:', '    first:', `      name: ${name}`, '    second:'], '      ']
    : /^ +- first:$/m.test(material)
      ? [['- first:', `    name: ${name}`, '  second:'], '    ']
      : [[`- ${name}:`], '    '];
  const tail =
    kind === 'texture'
      ? textureFields({...NO_TEXTURE, ...value}).map(([key, field]) => `\n${indent}${inner}${key}: ${field}`)
      : [` ${plainText(change)}`];
  return [...head.map((line) => `\n${indent}${line}`), ...tail].join('');
}

/**
 * @param {string} material
 * @param {Change} change
 */
function withChange(material, change) {
  // An Integer property is kept apart, by versions that have that type.
  const integers = /^ +m_Ints:.*(\n +- .*)*/m.exec(material)?.[0] ?? '';
  const key = integers.includes(`- ${change.name}:`) ? 'm_Ints' : LISTS[change.kind];
  const listed = new RegExp(`^ +${key}:`, 'm').test(material)
    ? material
    : withField(material, 'm_SavedProperties', (lists, indent) => `${lists}\n${indent}  ${key}: []`);
  return withField(
    listed,
    key,
    (list, indent) =>
      withValueReplaced(list, change) ?? list.replace(/^ *(\[\]|\{\})/, '') + newEntry(material, indent, change),
  );
}

/**
 * @param {string} material
 * @param {string[]} on
 * @param {string[]} off
 */
function withKeywords(material, on, off) {
  /** @param {string} list */
  const changed = (list) => [...new Set([...(list.match(/\w+/g) ?? []).filter((word) => !off.includes(word)), ...on])];
  /** @type {(list: string, indent: string) => string} */
  const asItems = (list, indent) =>
    changed(list)
      .map((word) => `\n${indent}- ${word}`)
      .join('') || ' []';
  if (!on.length && !off.length) return material;
  if (/^ +m_ValidKeywords:/m.test(material)) return withField(material, 'm_ValidKeywords', asItems);
  return withField(material, 'm_ShaderKeywords', (list, indent) =>
    /^\s*[[-]/.test(list) ? asItems(list, indent) : ` ${changed(list).join(' ')}`,
  );
}

/**
 * @param {string} text A .mat file, which may hold other objects too.
 * @param {Change[]} changes
 * @param {{on: string[], off: string[]}} keywords
 */
export function changedMaterial(text, changes, {on, off}) {
  const material = text.split(/^(?=---)/m).find((object) => object.includes('m_SavedProperties:'));
  if (!material) throw new Error('This .mat holds no values that can be changed.');
  const changed = withKeywords(changes.reduce(withChange, material.replaceAll('\r\n', '\n')), on, off);
  return text.replace(material, () => (material.includes('\r\n') ? changed.replaceAll('\n', '\r\n') : changed));
}
