import { createORPCClient } from '@orpc/client';
import type { InferRouterInputs, InferRouterOutputs, RouterClient } from '@orpc/server';
import { QueryClient } from '@tanstack/react-query';

import type { Router } from '#main/service/service';

import { portLink } from './port';
import { socketLink } from './socket';
import { connectionStatus } from './status';

export type Inputs = InferRouterInputs<Router>;
export type Outputs = InferRouterOutputs<Router>;

/** The service of whichever host shows this page. Calls made before it connects wait for that. */
export const service: RouterClient<Router> = createORPCClient(
  location.protocol === 'app:' ? portLink() : socketLink(),
);

/** The service is on this machine, so being offline says nothing about reaching it. */
export const queries = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: 'always' } },
});

// What could not be fetched while the connection was down can be now.
connectionStatus.subscribe((status) => {
  if (status !== 'connected') return;
  void queries.refetchQueries({ type: 'active', predicate: ({ state }) => state.error !== null });
});
