// A picture as text to take elsewhere: a link, JSON, a curl command or an <img> tag.
import {callForJson, connection} from '../service/call.js';
import {sizeOf, wholeRequest} from './files.js';
import {asLink} from './link.js';

/** @import {Parcel} from './files.js' */
/** @typedef {{text: string, advice?: string}} Spelling */

const LONGEST_ADDRESS = 30_000;
const MOST_PASTED_BYTES = 64_000;

/** @param {string} word */
const shellQuoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** @param {string} name */
function uploadOption(name) {
  const quoted = `"${name.replace(/["\\]/g, '\\$&')}"`;
  return `-F ${shellQuoted(`file=@${quoted};filename=${quoted}`)}`;
}

/**
 * The request goes through standard input, since an argument may be no longer than 128 kB. If the files are many or
 * large, those that came from the disk unchanged are read from there.
 * @param {Parcel} parcel
 * @returns {Promise<Spelling>}
 */
async function asCurl({request, files}) {
  const isSmall = sizeOf(files.values()) <= MOST_PASTED_BYTES;
  const onDisk = isSmall
    ? []
    : [...files].flatMap(([name, blob]) => (blob instanceof File && blob.name === name ? name : []));
  const pasted = new Map([...files].filter(([name]) => !onDisk.includes(name)));
  const command = [
    `curl -fo picture.png ${shellQuoted(new URL('v1/render', location.href).href)}`,
    ...(connection.token ? ['-H "Authorization: Bearer $SHADERCAST_TOKEN"'] : []),
    ...onDisk.map(uploadOption),
    "-F 'request=<-' <<'END'",
  ].join(' \\\n  ');
  return {
    text: `${command}\n${JSON.stringify(await wholeRequest({request, files: pasted}))}\nEND\n`,
    advice: onDisk.length ? `Run it in the folder that holds ${onDisk[0].split('/')[0]}.` : undefined,
  };
}

/** @param {Parcel} parcel */
async function asImageTag(parcel) {
  const tooLarge = new Error('These files are too large for an address. Download a loop instead.');
  if (sizeOf(parcel.files.values()) > LONGEST_ADDRESS) throw tooLarge;
  const body = JSON.stringify({...(await wholeRequest(parcel)), format: 'mjpeg'});
  let url = `/v1/render?${new URLSearchParams({request: body})}`;
  if (url.length > LONGEST_ADDRESS) throw tooLarge;
  if (connection.token)
    ({url} = await callForJson('v1/sign', {method: 'POST', headers: {'Content-Type': 'application/json'}, body}));
  const source = new URL(`.${url}`, location.href).href.replaceAll('&', '&amp;');
  return {text: `<img src="${source}" width="${parcel.request.width}" height="${parcel.request.height}" alt="">`};
}

/** @type {Record<string, {extension: string, spell: (parcel: Parcel) => Promise<Spelling>}>} */
export const SPELLINGS = {
  link: {extension: 'txt', spell: async (parcel) => ({text: await asLink(parcel)})},
  json: {extension: 'json', spell: async (parcel) => ({text: JSON.stringify(await wholeRequest(parcel), null, 2)})},
  curl: {extension: 'sh', spell: asCurl},
  img: {extension: 'html', spell: asImageTag},
};
