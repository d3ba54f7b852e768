// The user's work: one value that is never changed, only replaced. The controls, the picture and the exports follow
// from it. The browser keeps these shapes between releases, so a change to one needs a migration in storage.js.
import {baseName, isA} from './kinds.js';

/** @import {Json, View} from '../service/api.js' */
/**
 * @typedef {object} FileSet Files that go to the server once.
 * @property {string} id
 * @property {string} name
 * @property {Map<string, Blob>} blobs The bytes as they were opened.
 * @property {string[]} names With each bundle's entries in its place.
 * @property {string} [watched] If these are the files of `serve --watch`, which only the server has: the one it names.
 */
/**
 * @typedef {object} Look What the user has done to one subject.
 * @property {Record<string, {value: any, declared?: string}>} values Each applies while its property is so declared.
 * @property {Json} view Fields of the request, such as `mesh` and `camera`.
 * @property {string} [shader] In place of the subject's own.
 */
/**
 * @typedef {object} Work
 * @property {string} subject An effect's name, a file's, or that of one of Unity's shaders.
 * @property {FileSet} [project] A package or a folder.
 * @property {FileSet} files Those opened one by one, which hide their namesakes in the project.
 * @property {Record<string, string>} sources Text that was typed here, which hides a file of the same name.
 * @property {Record<string, Look>} looks By `subjectKey`.
 */

/** Where the user's copies of built-in and generated shaders go. */
export const COPIES = 'edited/';

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join('-');

/**
 * @param {Map<string, Blob>} blobs
 * @returns {FileSet}
 */
export const fileSet = (blobs, name = '') => ({id: newId(), name, blobs, names: [...blobs.keys()]});

/**
 * @param {string} subject
 * @returns {Work}
 */
export const newWork = (subject) => ({subject, files: fileSet(new Map()), sources: {}, looks: {}});

/**
 * @template Value
 * @param {Record<string, Value>} record
 * @param {(name: string) => boolean} unwanted
 */
export function without(record, unwanted) {
  const kept = Object.entries(record).filter(([name]) => !unwanted(name));
  return kept.length === Object.keys(record).length ? record : Object.fromEntries(kept);
}

/** @param {Work} work */
export const isEffect = ({subject}) => /^[a-z-]+$/.test(subject);

/** @param {Work} work */
export const isMaterial = ({subject}) => !isA(subject, 'prefab', 'model', 'scene');

/** @param {Work} work */
export const namesIn = ({project, files, sources}) => [
  ...Object.keys(sources),
  ...files.names,
  ...(project?.names ?? []),
];

/**
 * @param {Work} work
 * @param {string} name
 */
export const setWith = ({project, files}, name) => [files, project].find((set) => set?.names.includes(name));

/**
 * A name like this one that no file has, in any folder: references also resolve by base name.
 * @param {Work} work
 * @param {string} name
 */
export function freeName(work, name) {
  const taken = new Set(namesIn(work).map((each) => baseName(each).toLowerCase()));
  let free = name;
  for (let count = 2; taken.has(baseName(free).toLowerCase()); count++) free = name.replace(/(\.\w+)?$/, `-${count}$1`);
  return free;
}

/**
 * A watched file's name changes with the folders of the files that it reads, and it is the same subject still.
 * @param {Work} work
 */
export const subjectKey = ({subject, project}) => (subject === project?.watched ? `watched ${project.name}` : subject);

/**
 * @param {Work} work
 * @returns {Look}
 */
export const lookOf = (work) => work.looks[subjectKey(work)] ?? {values: {}, view: {}};

/**
 * @param {Work} work
 * @param {Partial<Look>} fields
 * @returns {Work}
 */
export const withLook = (work, fields) => ({
  ...work,
  looks: {...work.looks, [subjectKey(work)]: {...lookOf(work), ...fields}},
});

/**
 * @param {Work} work
 * @param {Json} fields An undefined one goes back to what the stage gives.
 */
export function withView(work, fields) {
  const view = {...lookOf(work).view, ...fields};
  return withLook(work, {view: without(view, (name) => view[name] === undefined)});
}

/**
 * The fields of a view that choose a mesh, and clear what went with the last one.
 * @param {string} [mesh]
 */
export const meshFields = (mesh) => ({
  mesh,
  wearing: undefined,
  rotation: undefined,
  animation: undefined,
  camera: undefined,
});

/**
 * @param {Work} work
 * @param {Map<string, Blob | undefined>} changes An undefined file is removed.
 * @returns {Work}
 */
export function withFiles(work, changes) {
  const blobs = new Map(work.files.blobs);
  let changed = false;
  for (const [name, blob] of changes) changed = Boolean(blob ? blobs.set(name, blob) : blobs.delete(name)) || changed;
  const files = changed ? fileSet(blobs) : work.files;
  return {...work, files, sources: without(work.sources, (name) => changes.has(name))};
}

/**
 * Edits go with the project that they were made to, and nothing stays to hide the new one's files.
 * @param {Work} work
 * @param {FileSet} [project]
 * @returns {Work}
 */
export function withProject(work, project) {
  const names = [...(work.project?.names ?? []), ...(project?.names ?? [])];
  const next = {...withFiles(work, new Map(names.map((name) => [name, undefined]))), project};
  const present = new Set(namesIn(next));
  const gone = new Set(names.filter((name) => !present.has(name)));
  const looks = Object.entries(work.looks).map(([subject, look]) => [subject, lookWithout(look, gone)]);
  return {...next, looks: Object.fromEntries(looks)};
}

/**
 * @param {Look} look
 * @param {Set<string>} gone Files that it may no longer name.
 * @returns {Look}
 */
const lookWithout = ({values, view, shader}, gone) => ({
  values: without(values, (name) => gone.has(values[name].value.file)),
  view: without(view, (name) => gone.has(view[name])),
  shader: gone.has(shader ?? '') ? undefined : shader,
});

/**
 * @param {Work} work
 * @param {string} name
 * @param {string} text
 * @returns {Work}
 */
export const withSource = (work, name, text) => ({...work, sources: {...work.sources, [name]: text}});

/**
 * Opens a shader that exists only as this text.
 * @param {Work} work
 * @param {string} stem
 * @param {string} text
 * @returns {Work}
 */
export function withNewShader(work, stem, text) {
  const subject = freeName(work, `${stem.replace(/[^\p{L}\p{N} _-]/gu, '').trim() || 'Untitled'}.shader`);
  return {...withSource(work, subject, text), subject, looks: without(work.looks, (name) => name === subject)};
}

/**
 * @param {Work} work
 * @param {Json} properties
 */
function subjectFields(work, properties) {
  const {subject} = work;
  const {shader} = lookOf(work);
  const values = Object.keys(properties).length ? {properties} : undefined;
  if (isA(subject, 'scene')) return {scene: subject};
  if (!isMaterial(work)) return {mesh: subject, material: values};
  if (isA(subject, 'material')) return {material: {mat: subject, shader, ...values}};
  if (!isEffect(work)) return {material: {shader: shader ?? subject, ...values}};
  return shader ? {staging: subject, material: {shader, ...values}} : {material: {effect: subject, ...values}};
}

/**
 * @param {Work} work
 * @param {Json} [properties] Values by name.
 * @param {Json} [fields] More of the request.
 * @returns {View}
 */
export function viewOf(work, properties = {}, fields = {}) {
  const {view} = lookOf(work);
  // A project's settings would change an effect from its picture in the gallery.
  const project = isEffect(work) && !work.project?.names.includes(view.mesh) ? undefined : work.project;
  return {
    request: {...subjectFields(work, properties), ...view, ...fields},
    sets: [project ?? [], work.files.blobs.size ? work.files : []].flat(),
    files: new Map(Object.entries(work.sources)),
  };
}
