import { QueryClient } from '@tanstack/react-query';

import { connectionStatus } from './status';

/** The service is on this machine, so being offline says nothing about reaching it. */
export const queries = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: 'always' } },
});

// What could not be fetched while the connection was down can be now.
connectionStatus.subscribe((status) => {
  if (status !== 'connected') return;
  void queries.refetchQueries({ type: 'active', predicate: ({ state }) => state.error !== null });
});
