import { focusManager, QueryClient } from '@tanstack/preact-query';

// client.ts retries what is worth it, and a server on this machine is there without a network.
export const cache = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
});

// The page stays visible beside the editor or a playtest, so coming back to it shows only in the focus.
addEventListener('focus', () => focusManager.onFocus());
