// The place in the workbench, which is all in the URL's fragment: #/GAME/VIEW?NAME=VALUE.
import { signal } from '@preact/signals';

export type Params = Record<string, string | undefined>;

export interface Route {
  game?: string;
  view?: string;
  params: Params;
}

// Browsers refuse to rewrite the URL as often as a slider moves.
const REWRITE_MS = 400;

function parse(hash: string): Route {
  const url = new URL(`route:/${hash.replace(/^#?\/*/, '')}`);
  const [, game, view] = url.pathname.split('/');
  return { game: game || undefined, view: view || undefined, params: Object.fromEntries(url.searchParams) };
}

export function href({ game, view, params = {} }: Partial<Route>): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) if (value) query.set(name, value);
  return `#/${[game, view].filter(Boolean).join('/')}?${query}`.replace(/\?$/, '');
}

export const route = signal(parse(location.hash));

let rewrite: number | undefined;
// A link changes the fragment at once, but the browser only tells of it a moment later.
let knownHash = location.hash;

function cancelRewrite(): void {
  clearTimeout(rewrite);
  rewrite = undefined;
}

function flush(): void {
  if (rewrite === undefined) return;
  cancelRewrite();
  if (location.hash !== knownHash) return;
  history.replaceState(null, '', href(route.peek()));
  knownHash = location.hash;
}

/** Goes to another place, from which the Back button returns. */
export function go(to: Partial<Route>): void {
  flush();
  history.pushState(null, '', href(to));
  knownHash = location.hash;
  route.value = parse(href(to));
}

/** Changes some parameters as a step that the Back button undoes. */
export function change(params: Params): void {
  go({ ...route.value, params: { ...route.value.params, ...params } });
}

/** Changes some parameters in place. With `often`, the URL follows a moment later. */
export function amend(params: Params, often = false): void {
  const here = route.peek();
  route.value = parse(href({ ...here, params: { ...here.params, ...params } }));
  rewrite ??= setTimeout(flush, REWRITE_MS);
  if (!often) flush();
}

/** A parameter that holds JSON. One that was damaged, as in a link that was cut short, is absent. */
export function readJson<T extends object>(text: string | undefined): T | undefined {
  try {
    const value: unknown = JSON.parse(text ?? '');
    return typeof value === 'object' && value ? (value as T) : undefined;
  } catch {
    return undefined;
  }
}

export const writeJson = (value: object | undefined): string | undefined =>
  value && Object.keys(value).length ? JSON.stringify(value) : undefined;

addEventListener('click', flush, { capture: true });
addEventListener('hashchange', () => {
  cancelRewrite();
  knownHash = location.hash;
  route.value = parse(location.hash);
});
