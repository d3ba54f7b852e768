// Calls to the service. Addresses are relative, so the page also works behind a proxy's path prefix.

/** @typedef {Record<string, any>} Json */
/** @typedef {Map<string, Blob>} Files */
/** @typedef {{request: Json, files: Files}} View Everything that makes a picture. */
/** @typedef {{file: string, line: number, column: number, message: string}} Diagnostic */

export const token = new URLSearchParams(location.search).get('token');

/** An error reply. Status 0 means that the server did not answer. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{detail: string, pointer?: string, diagnostics?: Diagnostic[]}} body
   */
  constructor(status, body) {
    super(body.detail);
    this.status = status;
    this.pointer = body.pointer ?? '';
    this.diagnostics = body.diagnostics ?? [];
  }

  /** Whether the server is away: no answer, or a proxy's answer in its place. */
  get unreachable() {
    return [0, 502, 503, 504].includes(this.status);
  }
}

/**
 * An address for an <img>, which cannot send the token as a header.
 * @param {string} path
 * @param {Record<string, string>} [query]
 */
export function address(path, query = {}) {
  return `${path}?${new URLSearchParams(token ? {...query, token} : query)}`;
}

/**
 * Throws a Problem unless the reply is a success.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function call(path, options = {}) {
  const headers = {...options.headers, ...(token && {Authorization: `Bearer ${token}`})};
  const reply = await fetch(path, {...options, headers}).catch(() => {
    throw new Problem(0, {detail: 'the server did not answer'});
  });
  if (reply.ok) return reply;
  throw new Problem(reply.status, await reply.json().catch(() => ({detail: `the server answered ${reply.status}`})));
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Json>}
 */
export const callForJson = async (path, options) => (await call(path, options)).json();

/** @param {string} name */
export const isBundle = (name) => /\.(zip|unitypackage)$/i.test(name);

/** @param {View} view */
export function formOf({request, files}) {
  const form = new FormData();
  form.append('request', JSON.stringify(request));
  for (const [name, content] of files) form.append(isBundle(name) ? 'bundle' : 'file', content, name);
  return form;
}

/** @param {View} view */
export const inspect = (view) => callForJson('v1/inspect', {method: 'POST', body: formOf(view)});

/** @param {View} view */
export const render = async (view) => (await call('v1/render', {method: 'POST', body: formOf(view)})).blob();

/** @param {Response} reply */
export function warningsOf(reply) {
  const joined = reply.headers.get('Shadercast-Warning');
  return joined ? [decodeURIComponent(joined)] : [];
}
