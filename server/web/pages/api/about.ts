import { signal } from '@preact/signals';
import { amend, route } from '../state/route';
import { post, refusedToken, send, token } from './client';

export interface About {
  version: string;
  needs_token: boolean;
  /** Whether this is `fray open`, which may read the designer's folders. */
  projects: boolean;
}

export const about = signal<About | undefined>(undefined);

export const hasProjects = (): boolean => about.value?.projects ?? false;

/** The folder that `fray open` was given, until the first page has opened it. */
export const folderToOpen = signal<string | undefined>(undefined);

/** Trades the key in the link that `fray open` made for the server's token, and takes it out of the URL. */
export async function redeemKey(): Promise<void> {
  const { key, open } = route.value.params;
  if (!key) return;
  amend({ key: undefined, open: undefined });
  const answer = await post<{ token: string }>('v1/workbench/token', { key }, { anonymous: true }).catch(
    () => undefined,
  );
  if (!answer) return;
  token.value = answer.token;
  // Any site can link here, so only a link with a good key may name a folder.
  folderToOpen.value = open;
}

export async function connect(): Promise<void> {
  const answer = (await (await send('GET', 'v1/about', { anonymous: true })).json()) as About;
  await redeemKey();
  if (answer.needs_token && !token.value) refusedToken.value = '';
  about.value = answer;
}
