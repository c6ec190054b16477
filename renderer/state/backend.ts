import { z } from 'zod';
import { create } from 'zustand';

import type { Inputs } from '../connection/service';
import { store } from './storage/storage';

const KEY = 'run-venue';

const StoredVenue = z.object({ isCluster: z.boolean(), url: z.string() });

interface Venue extends Readonly<z.infer<typeof StoredVenue>> {
  /** It lasts as long as the window, and is never stored. */
  readonly password: string;
}

type Where = Pick<Inputs['runs']['start'], 'redis' | 'redisPassword'>;

/** Where this window's runs play. It is apart from the run form, since it is no part of a run. */
export const useVenue = create<Venue>(() => ({ isCluster: false, url: '', password: '' }));

/** The last URL that the service took. In one that is half typed, anything could be a password. */
let accepted = '';

export function restoreVenue(stored: ReadonlyMap<string, unknown>): void {
  const { data } = StoredVenue.safeParse(stored.get(KEY));
  if (!data) return;
  useVenue.setState(data);
  accepted = data.url;
}

function remember(): void {
  store(KEY, () => ({ isCluster: useVenue.getState().isCluster, url: accepted }));
}

export function chooseCluster(isCluster: boolean): void {
  useVenue.setState({ isCluster });
  remember();
}

/** Takes a URL's password out of it, to where it is hidden. */
function parted(text: string): Pick<Venue, 'url'> & Partial<Venue> {
  try {
    const url = new URL(text.trim());
    const password = decodeURIComponent(url.password);
    url.password = '';
    return password === '' ? { url: text } : { url: url.href, password };
  } catch {
    return { url: text };
  }
}

export function hideUrlPassword(): void {
  useVenue.setState(({ url }) => parted(url));
}

/** Makes a call that sets a run going, at the chosen venue. */
export async function atVenue<Result>(call: (where: Where) => Promise<Result>): Promise<Result> {
  hideUrlPassword();
  const { isCluster, url, password } = useVenue.getState();
  if (!isCluster) return call({});
  const result = await call({ redis: url, redisPassword: password });
  accepted = url;
  remember();
  return result;
}
