import { QueryClient } from '@tanstack/preact-query';

// client.ts retries what is worth it, and a server on this machine is there without a network.
export const cache = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
});
