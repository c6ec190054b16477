import type { ClientLink } from '@orpc/client';
import { RPCLink } from '@orpc/client/message-port';

import type { PortRequest } from '#main/service/host';

import { connectionStatus } from './status';

/** Links to Electron's main process. The port holds early calls until the other end is listening. */
export function portLink(): ClientLink<object> {
  const { port1: ours, port2: theirs } = new MessageChannel();
  const link = new RPCLink({ port: ours });
  ours.start();
  window.postMessage('espalier:connect' satisfies PortRequest, '/', [theirs]);
  connectionStatus.setState('connected');
  return link;
}
