// Requests to the server. One that meets a lost connection or a refused token waits, and is sent again.
import { signal } from '@preact/signals';
import { stored } from '../state/stored';

export interface Problem {
  status: number;
  code: string;
  detail: string;
  file?: string;
  pointer?: string;
}

export class ApiError extends Error {
  constructor(readonly problem: Problem) {
    super(
      problem.file
        ? `${[problem.file, problem.pointer].filter(Boolean).join(' at ')}: ${problem.detail}`
        : problem.detail,
    );
  }
}

interface Options {
  body?: unknown;
  signal?: AbortSignal;
  /** For a request that makes something, so that sending it again makes no second one. */
  creates?: boolean;
  /** For a route that needs no token. */
  anonymous?: boolean;
}

const RETRY_MS = 1000;
const BUSY_TRIES = 3;

export const token = stored('fray.token');
export const offline = signal(false);
/** The token that the server refused, for as long as there is no other. */
export const refusedToken = signal<string | undefined>(undefined);

export const sleep = (ms: number): Promise<void> => new Promise((done) => setTimeout(done, ms));

export const isGone = (error: unknown): boolean => error instanceof ApiError && error.problem.status === 404;

function headersFor(key: string | undefined): Record<string, string> {
  return {
    ...(token.value && { Authorization: `Bearer ${token.value}` }),
    ...(key && { 'Idempotency-Key': key }),
  };
}

/** Gives no response if the server cannot be reached, as when only its proxy answers. */
async function attempt(path: string, init: RequestInit): Promise<Response | undefined> {
  const response = await fetch(path, init).catch(() => undefined);
  init.signal?.throwIfAborted();
  const ours = response?.ok || response?.headers.get('Content-Type') === 'application/problem+json';
  offline.value = !ours;
  return ours ? response : undefined;
}

/** Paths are relative, so that a proxy may serve fray under a prefix. */
export async function send(method: string, path: string, options: Options = {}): Promise<Response> {
  const key = options.creates ? crypto.getRandomValues(new Uint32Array(4)).join('-') : undefined;
  const body = options.body === undefined ? undefined : JSON.stringify(options.body);

  for (let busy = 0; ; await sleep(RETRY_MS)) {
    options.signal?.throwIfAborted();
    const offered = token.value;
    if (offered === refusedToken.value && !options.anonymous) continue;
    const init = { method, body, headers: headersFor(key), signal: options.signal };
    const response = await attempt(path, { ...init, keepalive: method === 'DELETE' });
    if (!response) continue;
    if (response.ok) return response;
    if (response.status === 401) refusedToken.value = offered;
    else if (response.status !== 503 || ++busy > BUSY_TRIES) throw new ApiError(await response.json());
  }
}

export async function get<T>(path: string, signal?: AbortSignal): Promise<T> {
  return (await send('GET', path, { signal })).json();
}

export async function post<T>(path: string, body: unknown = {}, options: Options = {}): Promise<T> {
  return (await send('POST', path, { ...options, body })).json();
}

export const create = <T>(path: string, body: unknown): Promise<T> => post(path, body, { creates: true });

/** Frees something on the server that nobody waits for; it expires by itself if this fails. */
export function discard(path: string): void {
  send('DELETE', path).catch(() => undefined);
}
