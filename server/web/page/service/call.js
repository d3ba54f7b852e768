// Calls to the service. Addresses are relative, so the page also works behind a proxy's path prefix.
import {sleep} from '../dom.js';

/** @typedef {{file: string, line: number, column: number, message: string}} Diagnostic */

const RETRY_MILLISECONDS = 1000;
const TOKEN_KEY = 'shadercast token';

export const connection = {
  /** @type {string | null} */
  token: new URLSearchParams(location.search).get('token'),
  online: true,
  /** Called when `online` has changed. */
  onchange: () => {},
  /** @type {(refused: boolean) => Promise<string>} Asks the user for a token. */
  askForToken: () => new Promise(() => {}),
};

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
  const {token} = connection;
  return `${path}?${new URLSearchParams(token ? {...query, token} : query)}`;
}

/** @param {boolean} online */
function setOnline(online) {
  if (connection.online === online) return;
  connection.online = online;
  connection.onchange();
}

/** @type {Promise<void> | undefined} */
let asking;

// One question serves every call that is refused meanwhile. The answer lasts as long as the tab.
async function replaceToken() {
  const kept = sessionStorage.getItem(TOKEN_KEY);
  sessionStorage.removeItem(TOKEN_KEY);
  connection.token = kept && !connection.token ? kept : await connection.askForToken(Boolean(connection.token));
  sessionStorage.setItem(TOKEN_KEY, connection.token);
}

/**
 * Throws a Problem unless the reply is a success.
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export async function call(path, options = {}) {
  const {token} = connection;
  const headers = {...options.headers, ...(token && {Authorization: `Bearer ${token}`})};
  const reply = await fetch(path, {...options, headers}).catch((error) => {
    if (error.name === 'AbortError') throw error;
    return undefined;
  });
  if (reply?.status === 401) {
    if (token === connection.token) await (asking ??= replaceToken().finally(() => (asking = undefined)));
    return call(path, options);
  }
  if (reply?.ok) {
    setOnline(true);
    return reply;
  }
  const detail = reply ? `the server answered ${reply.status}` : 'the server did not answer';
  const problem = new Problem(reply?.status ?? 0, (await reply?.json().catch(() => undefined)) ?? {detail});
  setOnline(!problem.unreachable);
  throw problem;
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Record<string, any>>}
 */
export async function callForJson(path, options) {
  const reply = await call(path, options);
  return reply.json().catch(() => {
    throw new Problem(0, {detail: "the server's answer was cut short"});
  });
}

/**
 * Tries again for as long as the server is away.
 * @template Result
 * @param {() => Promise<Result>} action
 * @param {AbortSignal} [signal]
 */
export async function patiently(action, signal) {
  for (;;) {
    signal?.throwIfAborted();
    try {
      return await action();
    } catch (error) {
      if (!(error instanceof Problem && error.unreachable)) throw error;
      await sleep(RETRY_MILLISECONDS);
    }
  }
}
