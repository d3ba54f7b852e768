// Links that hold a view: `#view=` and then a JSON request with its files, deflated and in base64. Links that any
// release has made must open. A fragment is never sent to a server, and the token is left out.
import {inspect} from '../service/api.js';
import {commitWhenReady, projectOf} from '../work/arrivals.js';
import {isA} from '../work/kinds.js';
import {withValue} from '../work/values.js';
import {viewOf, withFiles, withLook, withProject, without} from '../work/work.js';
import {dataUri, sizeOf, wholeRequest} from './files.js';

/** @import {Json} from '../service/api.js' */
/** @import {History} from '../work/history.js' */
/** @import {Clock} from '../work/session.js' */
/** @import {Work} from '../work/work.js' */
/** @import {Parcel} from './files.js' */

const PREFIX = '#view=';
const LONGEST = 1_000_000;
const MOST_WORTH_PACKING = 30 * LONGEST;
const NOT_OF_THE_VIEW = ['material', 'scene', 'width', 'height', 'time', 'speed', 'format'];

/**
 * @param {Blob} content
 * @param {CompressionStream | DecompressionStream} coder
 */
const recoded = (content, coder) => new Response(content.stream().pipeThrough(coder));

/** @param {Parcel} parcel */
export async function asLink(parcel) {
  const tooLarge = new Error('These files are too large for a link. Take the curl command instead.');
  if (sizeOf(parcel.files.values()) > MOST_WORTH_PACKING) throw tooLarge;
  const text = JSON.stringify(await wholeRequest(parcel));
  const packed = await dataUri(await recoded(new Blob([text]), new CompressionStream('deflate')).blob());
  if (packed.length > LONGEST) throw tooLarge;
  return location.origin + location.pathname + PREFIX + packed.slice(packed.indexOf(',') + 1);
}

/**
 * @param {string} fragment
 * @returns {Promise<Parcel>}
 */
async function parcelIn(fragment) {
  try {
    const packed = await (await fetch(`data:;base64,${fragment.slice(PREFIX.length)}`)).blob();
    const {files = {}, ...request} = await recoded(packed, new DecompressionStream('deflate')).json();
    const parcel = {request, files: new Map()};
    for (const [name, text] of Object.entries(files))
      parcel.files.set(name, text.startsWith('data:') ? await (await fetch(text)).blob() : new Blob([text]));
    return parcel;
  } catch {
    throw new Error('This link is damaged or cut short.');
  }
}

/**
 * @param {Work} work
 * @param {Json} request
 * @param {string[]} effects
 */
async function withRequest(work, request, effects) {
  const {effect, mat, shader, properties = {}} = request.material ?? {};
  const editedEffect = shader && effects.includes(request.staging) ? request.staging : undefined;
  const subject = request.scene ?? mat ?? effect ?? editedEffect ?? shader ?? request.mesh;
  if (typeof subject !== 'string') throw new Error('This link has nothing to draw.');
  const view = without(request, (name) => NOT_OF_THE_VIEW.includes(name) || request[name] === subject);
  const values = Object.fromEntries(Object.entries(properties).map(([name, value]) => [name, {value}]));
  let next = withLook({...work, subject}, {values, view, shader: shader === subject ? undefined : shader});

  // A link does not say how its values' properties were declared.
  const report = await inspect(viewOf(next, {}, {staging: undefined})).catch(() => undefined);
  for (const property of report?.properties ?? [])
    if (Object.hasOwn(properties, property.name)) next = withValue(next, property, properties[property.name]);
  return next;
}

/**
 * Opens the view in the page's address, as one step of the history, and takes it out: a reload shows the work since.
 * @param {History} history
 * @param {string[]} effects
 * @returns {Promise<Clock | undefined>} The link's, if there was one.
 */
export async function openLink(history, effects) {
  if (!location.hash.startsWith(PREFIX)) return undefined;
  const {request, files} = await parcelIn(location.hash);
  const bundles = new Map([...files].filter(([name]) => isA(name, 'bundle')));
  const project = bundles.size ? await projectOf(bundles) : undefined;
  const loose = new Map([...files].filter(([name]) => !bundles.has(name)));
  await commitWhenReady(history, (work) => withRequest(withFiles(withProject(work, project), loose), request, effects));
  window.history.replaceState(null, '', location.pathname + location.search);
  return {time: Number(request.time ?? 0), paused: request.speed === 0};
}
