// A view as text to take elsewhere: JSON, a curl command, an <img> tag, or a link that restores it.
import {callForJson, isBundle, token} from './api.js';

/** @import {Json, View} from './api.js' */

const LINK_PREFIX = '#view=';
const LONGEST_LINK = 1_000_000;
const LONGEST_ADDRESS = 30_000;
const SOURCE_NAME = /\.(shader|cginc|hlsl|cg|mat|meta)$/i;

/**
 * @param {Blob} content
 * @returns {Promise<string>}
 */
function dataUri(content) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(content);
  });
}

/**
 * @param {[string, Blob][]} files
 * @returns {Promise<Json>} The `files` field of a request, or nothing.
 */
async function filesField(files) {
  const entries = files.map(async ([name, content]) => [
    name,
    await (SOURCE_NAME.test(name) ? content.text() : dataUri(content)),
  ]);
  return files.length ? {files: Object.fromEntries(await Promise.all(entries))} : {};
}

/** @param {View} view */
async function wholeRequest({request, files}) {
  if ([...files.keys()].some(isBundle)) throw new Error('JSON cannot hold a package. Copy the curl command instead.');
  return {...request, ...(await filesField([...files]))};
}

/** @param {string} word */
const shellQuoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/**
 * Sources travel in the command, as they may have been edited here. The rest are read from where curl runs.
 * @param {View} view
 */
async function asCurl({request, files}) {
  const sources = [...files].filter(([name]) => SOURCE_NAME.test(name));
  const uploads = [...files.keys()]
    .filter((name) => !SOURCE_NAME.test(name))
    .map((name) => {
      const quoted = JSON.stringify(name);
      return `-F ${shellQuoted(`${isBundle(name) ? 'bundle' : 'file'}=@${quoted};filename=${quoted}`)}`;
    });
  return [
    `curl -fo picture.png ${shellQuoted(new URL('v1/render', location.href).href)}`,
    ...(token ? ['-H "Authorization: Bearer $SHADERCAST_TOKEN"'] : []),
    `--form-string ${shellQuoted(`request=${JSON.stringify({...request, ...(await filesField(sources))})}`)}`,
    ...uploads,
  ].join(' \\\n  ');
}

/** @param {View} view */
async function asImageTag(view) {
  const text = JSON.stringify({...(await wholeRequest(view)), format: 'mjpeg'});
  let url = `/v1/render?${new URLSearchParams({request: text})}`;
  if (url.length > LONGEST_ADDRESS)
    throw new Error('These files are too large for an address. Download a loop instead.');
  if (token)
    ({url} = await callForJson('v1/sign', {method: 'POST', headers: {'Content-Type': 'application/json'}, body: text}));
  const source = new URL(`.${url}`, location.href).href.replaceAll('&', '&amp;');
  return `<img src="${source}" width="${view.request.width}" height="${view.request.height}" alt="">`;
}

/**
 * @param {Blob} content
 * @param {CompressionStream | DecompressionStream} coder
 */
const recoded = (content, coder) => new Response(content.stream().pipeThrough(coder));

/**
 * The view goes in the fragment, which is never sent to a server. The token is left out.
 * @param {View} view
 */
async function asLink({request, files}) {
  const text = JSON.stringify({...request, ...(await filesField([...files]))});
  const packed = await dataUri(await recoded(new Blob([text]), new CompressionStream('deflate')).blob());
  if (packed.length > LONGEST_LINK)
    throw new Error('These files are too large for a link. Copy the curl command instead.');
  return location.origin + location.pathname + LINK_PREFIX + packed.slice(packed.indexOf(',') + 1);
}

/** @returns {Promise<View | undefined>} The view that the page's address holds. */
export async function viewFromLink() {
  if (!location.hash.startsWith(LINK_PREFIX)) return undefined;
  try {
    const packed = await (await fetch(`data:;base64,${location.hash.slice(LINK_PREFIX.length)}`)).blob();
    const {files = {}, ...request} = await recoded(packed, new DecompressionStream('deflate')).json();
    const view = {request, files: new Map()};
    for (const [name, text] of Object.entries(files)) {
      view.files.set(name, text.startsWith('data:') ? await (await fetch(text)).blob() : new Blob([text]));
    }
    return view;
  } catch {
    throw new Error('This link is damaged or cut short.');
  }
}

/** @type {Record<string, (view: View) => Promise<string>>} */
export const SPELLINGS = {
  link: asLink,
  json: async (view) => JSON.stringify(await wholeRequest(view), null, 2),
  curl: asCurl,
  img: asImageTag,
};
