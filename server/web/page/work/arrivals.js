// Decides what newly opened files are for. Each is used, or the user is told why not.
import {inspect, thumbnailOf} from '../service/api.js';
import {Problem, patiently} from '../service/call.js';
import {namesHeld} from '../service/projects.js';
import {baseName, isA, isSubject, kindOf, stemOf, subjectsAmong} from './kinds.js';
import {ownValue, textureOf, usesOf, withValue} from './values.js';
import {
  fileSet,
  freeName,
  isMaterial,
  lookOf,
  meshFields,
  setWith,
  viewOf,
  withFiles,
  withLook,
  withProject,
  withView,
} from './work.js';

/** @import {Json} from '../service/api.js' */
/** @import {History} from './history.js' */
/** @import {Inspection} from './session.js' */
/** @import {Property} from './values.js' */
/** @import {FileSet, Work} from './work.js' */
/** @typedef {(text: string) => void} Tell */

const MOST_NAMED = 5;
const LARGEST_UNKNOWN = 256_000;
const MISSING_TEXTURE = /the texture for (\w+) \((.*)\) is missing/;
const NORMAL_MAP = /normal|bump|nrm|_n$/i;

/** @param {string[]} names */
const listed = (names) =>
  names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '');

/**
 * A File from the disk can no longer be read once it has been saved again, so keep its bytes.
 * @param {File} file
 */
export async function copyOf(file) {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read.`);
  });
  return new File([bytes], file.name);
}

/** @param {File[]} files */
async function copiesOf(files) {
  const copies = new Map();
  // A few at a time, so that a large folder is never in the page's memory all at once.
  const queue = files.values();
  const copySome = async () => {
    for (const file of queue) copies.set(file.name, await copyOf(file));
  };
  await Promise.all(Array.from({length: 8}, copySome));
  return new Map(files.map(({name}) => [name, copies.get(name)]));
}

/**
 * Throws if the server cannot decode it.
 * @param {File} picture
 */
export async function checkPicture(picture) {
  await thumbnailOf(picture.name, {sets: [], files: new Map([[picture.name, picture]])}).catch((error) => {
    if (error instanceof Problem && [400, 422].includes(error.status)) throw error;
  });
}

/**
 * @param {Map<string, Blob>} blobs
 * @returns {Promise<FileSet>}
 */
export async function projectOf(blobs) {
  const names = [...blobs.keys()];
  const project = fileSet(blobs, (names.find((name) => isA(name, 'bundle')) ?? names.find(isSubject))?.split('/')[0]);
  return {...project, names: await patiently(() => namesHeld(project))};
}

/**
 * Leaves out what no picture reads, with its .meta file. A small file of any name may be an include.
 * @param {File[]} arrived
 */
function projectFilesAmong(arrived) {
  const hasSubjects = arrived.some(({name}) => isSubject(name));
  /** @param {File} file */
  const isOfUse = ({name, size}) =>
    isA(name, 'bundle')
      ? !(hasSubjects && name.includes('/')) // Unity does not look into one that lies in a project.
      : kindOf(name) || (size <= LARGEST_UNKNOWN && !/\.cs$/i.test(name));
  const spare = new Set(arrived.filter((file) => !isOfUse(file)).flatMap(({name}) => [name, `${name}.meta`]));
  return arrived.filter(({name}) => !spare.has(name));
}

/**
 * @param {History} history
 * @param {File[]} arrived
 */
async function openProject(history, arrived) {
  const project = await projectOf(await copiesOf(projectFilesAmong(arrived)));
  const subjects = subjectsAmong(project.names);
  if (!subjects.length) throw new Error(`${project.name} holds no material, shader, model, prefab or scene.`);
  const shaders = subjects.filter((name) => isA(name, 'shader', 'graph'));
  const [unlinked] = shaders.length === 1 && !project.names.includes(`${shaders[0]}.meta`) ? shaders : [];
  await commitWhenReady(history, (work) => {
    const subject = subjects.includes(work.subject) ? work.subject : subjects[0];
    return withShaderFound({...withProject(work, project), subject}, unlinked);
  });
}

/**
 * The work may change while the server is asked, and then the change is made again.
 * @param {History} history
 * @param {(work: Work) => Promise<Work>} change
 */
export async function commitWhenReady(history, change) {
  for (;;) {
    const before = history.now;
    const after = await change(before);
    if (history.now === before) return history.commit(after);
  }
}

/** @param {unknown} error */
const lacksShader = (error) => error instanceof Problem && /its shader .* is missing/.test(error.message);

/**
 * Without .meta files no GUID leads from a material to its shader, so one that is at hand stands in.
 * @param {Work} work
 * @param {string} [shader]
 */
async function withShaderFound(work, shader) {
  if (!shader || !isA(work.subject, 'material')) return work;
  const lacking = await inspect(viewOf(withLook(work, {shader: undefined}))).then(() => false, lacksShader);
  return lacking ? withLook(work, {shader}) : work;
}

/**
 * Opens the material or scene among the names. A new version of what the picture already reads only updates it.
 * @param {Work} work
 * @param {string[]} names
 * @param {Inspection} [latest]
 */
async function withSubjectAmong(work, names, latest) {
  /** @param {...string} kinds */
  const first = (...kinds) => names.find((name) => isA(name, ...kinds));
  const shader = first('shader', 'graph');
  let subject = first('scene') ?? first('prefab') ?? first('material') ?? shader;
  if (!subject || latest?.report.files?.includes(subject)) return work;
  if (subject === shader && lacksShader(latest?.error)) subject = work.subject;

  const {mesh} = lookOf(work).view;
  let next = {...work, subject};
  if (isMaterial(next) && !work.looks[subject] && work.files.names.includes(mesh)) next = withView(next, {mesh});
  const atHand =
    isA(work.subject, 'shader', 'graph') && !setWith(work, `${work.subject}.meta`) ? work.subject : undefined;
  return withShaderFound(next, shader ?? lookOf(next).shader ?? atHand);
}

/**
 * A model wears the open material, unless it came with a look of its own.
 * @param {Work} work
 * @param {string[]} names
 */
function withModelAmong(work, names) {
  const mesh = names.find((name) => isA(name, 'model'));
  if (!mesh || names.some((name) => isA(name, 'scene', 'prefab'))) return work;
  const dressed = names.some((name) => isA(name, 'picture')) && !names.some((name) => isSubject(name) && name !== mesh);
  if (dressed || !isMaterial(work)) return {...work, subject: mesh};
  return lookOf(work).view.mesh === mesh ? work : withView(work, {...meshFields(mesh), staging: undefined});
}

/**
 * The slots whose textures a .mat names but the files lack, each with what is known of the file.
 * @param {Work} work
 * @param {Json} report
 * @returns {{property: Property, known: string}[]}
 */
function emptySlots(work, {warnings = [], properties = []}) {
  return warnings.flatMap((/** @type {string} */ warning) => {
    const [, name, known] = MISSING_TEXTURE.exec(warning) ?? [];
    const property = properties.find((/** @type {Property} */ each) => each.name === name);
    return property && !ownValue(work, property)?.file ? {property, known} : [];
  });
}

/**
 * @param {Work} work
 * @param {Json} report
 * @param {string} picture
 * @param {boolean} mayReplace Whether it is meant for the main slot, even if that has a picture.
 * @returns {Property | undefined}
 */
function slotFor(work, report, picture, mayReplace) {
  const empty = emptySlots(work, report);
  const fitting =
    empty.find(({known}) => known.includes(baseName(picture))) ??
    empty.find(({property}) => NORMAL_MAP.test(property.name) === NORMAL_MAP.test(stemOf(picture))) ??
    empty[0];
  if (fitting || isA(work.subject, 'scene', 'prefab')) return fitting?.property;
  /** @type {Property[]} */
  const slots = report.properties.filter((/** @type {Property} */ each) => each.type === 'texture' && !each.hidden);
  const main = slots.find(({name}) => ['_MainTex', '_BaseMap'].includes(name)) ?? slots[0];
  return main && (mayReplace || !textureOf(ownValue(work, main) ?? main.value).file?.includes('.')) ? main : undefined;
}

/**
 * Gives a place to each picture that nothing reads yet, and names the files that are left over.
 * @param {Work} work
 * @param {string[]} names
 * @param {Tell} tell
 */
async function withSpareFilesUsed(work, names, tell) {
  if (names.length === 1 && isSubject(names[0])) return work;
  const report = await inspect(viewOf(work)).catch(() => undefined);
  if (!report) return work; // The user is about to see why.
  const spare = names.filter((name) => !report.files.includes(name) && !usesOf(work, name) && !isSubject(name));
  const unused = [];
  let next = work;
  for (const name of spare.filter((each) => !/\.meta$/i.test(each) || names.length === 1)) {
    const isPicture = isA(name, 'picture');
    const isSky = /\.(hdr|exr)$/i.test(name);
    const slot = isPicture && !isSky && slotFor(next, report, name, names.length === 1);
    if (slot) next = withValue(next, slot, {file: name});
    else if (isSky || (isPicture && names.length === 1)) next = withView(next, {background: name});
    else if (isA(name, 'clip') && !isA(work.subject, 'scene')) next = withView(next, {animation: name});
    else unused.push(name);
  }
  if (unused.length) tell(`Kept, but not used by this picture: ${listed(unused)}.`);
  return next;
}

/**
 * A picture with the name of one in a slot is a new version of it, unless another slot is waiting for a picture.
 * @param {Work} work
 * @param {Map<string, Blob>} blobs
 * @param {Inspection} [latest]
 */
function renamed(work, blobs, latest) {
  if (!latest || !emptySlots(work, latest.report).length) return blobs;
  return new Map(
    [...blobs].map(([name, blob]) => [isA(name, 'picture') && usesOf(work, name) ? freeName(work, name) : name, blob]),
  );
}

/**
 * @param {File[]} arrived
 * @param {string} source The shader's text: it may include a file of any name.
 * @param {Tell} refuse
 */
async function usableAmong(arrived, source, refuse) {
  const unknown = arrived.filter(({name}) => !kindOf(name) && !source.includes(`${baseName(name)}"`));
  const empty = arrived.filter((file) => !file.size && !unknown.includes(file));
  if (unknown.length) refuse(`Not a kind of file that shadercast draws: ${listed(unknown.map(({name}) => name))}.`);
  if (empty.length) refuse(`There is nothing in ${listed(empty.map(({name}) => name))}.`);
  const blobs = await copiesOf(arrived.filter((file) => !unknown.includes(file) && !empty.includes(file)));
  for (const [name, blob] of blobs) {
    if (!isA(name, 'picture')) continue;
    await checkPicture(blob).catch((error) => {
      blobs.delete(name);
      refuse(error.message);
    });
  }
  return blobs;
}

/**
 * @param {History} history
 * @param {File[]} arrived Those from a folder are named by their paths.
 * @param {{latest?: Inspection, tell: Tell, refuse: Tell}} context
 */
export async function takeFiles(history, arrived, {latest, tell, refuse}) {
  if (!arrived.length) return refuse('There are no files in that.');
  if (arrived.some(({name, size}) => size && (isA(name, 'bundle') || (isSubject(name) && name.includes('/')))))
    return openProject(history, arrived);
  const shaders = await Promise.all(arrived.filter(({name}) => isA(name, 'shader')).map((file) => file.text()));
  const usable = await usableAmong(arrived, [latest?.report.source, ...shaders].join(), refuse);
  if (!usable.size) return undefined;
  return commitWhenReady(history, async (work) => {
    const blobs = renamed(work, usable, latest);
    const names = [...blobs.keys()].sort();
    const opened = withModelAmong(await withSubjectAmong(withFiles(work, blobs), names, latest), names);
    return withSpareFilesUsed(opened, names, tell);
  });
}
