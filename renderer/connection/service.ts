import { createORPCClient } from '@orpc/client';
import type { InferRouterInputs, InferRouterOutputs, RouterClient } from '@orpc/server';

import type { Router } from '#main/service/service';

import { portLink } from './port';
import { socketLink } from './socket';

export type Inputs = InferRouterInputs<Router>;
export type Outputs = InferRouterOutputs<Router>;

/** The service of whichever host shows this page. Calls made before it connects wait for that. */
export const service: RouterClient<Router> = createORPCClient(
  location.protocol === 'app:' ? portLink() : socketLink(),
);
