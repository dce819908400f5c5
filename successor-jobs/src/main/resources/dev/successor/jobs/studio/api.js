// The connection to the server. The token lives in this module's memory and nowhere else.

let session = null;

/** A call that failed. Its `code` names a text to show. The `error` and `cause` are the server's. */
export class Failure extends Error {
  constructor(code, { error, cause } = {}) {
    super(error ?? code);
    Object.assign(this, { code, error, cause });
  }
}

async function send(from, action, body, signal) {
  const headers = { Authorization: `Bearer ${from.token}` };
  const request = body
    ? {
        method: 'POST',
        headers: { ...headers, 'Content-Type': 'application/json', 'X-AGIALPHA-Journal': from.identity },
        body: JSON.stringify(body),
      }
    : { headers };
  let response, reply;
  try {
    response = await fetch(`/api/supplier-browser/${action}`, { ...request, signal });
    reply = await response.json();
  } catch {
    throw new Failure(signal?.aborted ? 'abandoned' : 'offline');
  }
  if (response.ok) return reply;
  if (reply.detail) throw new Failure(response.status === 401 ? 'token' : 'identity');
  throw new Failure(reply.code ?? 'other', reply);
}

/** Checks a token, binds every later call to the journal that answered, and returns its status. */
export async function connect(token) {
  if (!/^[!-~]+$/.test(token)) throw new Failure('token');
  const status = await send({ token }, 'status');
  session = { token, identity: status.identity };
  return status;
}

export function disconnect() {
  session = null;
}

/** Calls an action, or with no body reads the status. Nothing is ever sent twice. */
export async function call(action, body, signal) {
  const from = session;
  if (!from) throw new Failure('abandoned');
  const requireSameSession = () => {
    if (session !== from) throw new Failure('abandoned');
  };
  const reply = await send(from, action, body, signal).finally(requireSameSession);
  if (!body && reply.identity !== from.identity) throw new Failure('identity');
  return reply;
}

export const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** Returns the hash of some bytes as a registry holds it. */
export async function committedHash(bytes) {
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return `0x${Array.from(hash, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}
