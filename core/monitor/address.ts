import { InputError } from '../errors';
import { shortened } from '../wording';

/** Where a `Groot2Publisher` answers. It announces its breakpoints on the next port. */
export interface PublisherAddress {
  /** An IPv6 address has its brackets. */
  readonly host: string;
  readonly port: number;
}

export const USUAL_PORT = 1667;
const LAST_PORT = 65_534;

/** ZeroMQ has other transports and a syntax for sources, none of which a program offers. */
const ADDRESS = /^(?:tcp:\/\/)?([a-z\d][\w.-]{0,252}|\[[\da-f:.]{2,45}\])(?::(\d+))?$/i;

export function parseAddress(typed: string): PublisherAddress {
  const text = typed.trim();
  const [, host, digits = USUAL_PORT] = ADDRESS.exec(text) ?? [];
  // The system would take a lone number, which is more likely a port, for an IPv4 address.
  if (!host || /^\d+$/.test(host)) {
    const problem = text ? `"${shortened(text)}" is not an address.` : 'There is no address.';
    throw new InputError(`${problem} Give a host and its port, such as localhost:${USUAL_PORT}.`);
  }
  const port = Number(digits);
  if (port < 1 || port > LAST_PORT)
    throw new InputError(`The port must be from 1 to ${LAST_PORT}.`);
  return { host: host.toLowerCase(), port };
}

export const addressText = ({ host, port }: PublisherAddress): string => `${host}:${port}`;
