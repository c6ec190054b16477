import { z } from 'zod';
import { create } from 'zustand';

import type { Inputs } from '../connection/service';
import { store } from './storage/storage';

/** Archives already hold it under this name. */
const KEY = 'run-venue';

const StoredBackend = z.object({ isCluster: z.boolean(), url: z.string() });

interface Backend extends Readonly<z.infer<typeof StoredBackend>> {
  /** It lasts as long as the window, and is never stored. */
  readonly password: string;
}

type Where = Pick<Inputs['runs']['start'], 'redis' | 'redisPassword'>;

/** Where this window's runs play. It is apart from the run form, since it is no part of a run. */
export const useBackend = create<Backend>(() => ({ isCluster: false, url: '', password: '' }));

/** The last URL that the service took. In one that is half typed, anything could be a password. */
let accepted = '';

export function restoreBackend(stored: ReadonlyMap<string, unknown>): void {
  const { data } = StoredBackend.safeParse(stored.get(KEY));
  if (!data) return;
  useBackend.setState(data);
  accepted = data.url;
}

function remember(): void {
  store(KEY, () => ({ isCluster: useBackend.getState().isCluster, url: accepted }));
}

export function chooseCluster(isCluster: boolean): void {
  useBackend.setState({ isCluster });
  remember();
}

/** Takes a URL's password out of it, to where it is hidden. */
function parted(text: string): Pick<Backend, 'url'> & Partial<Backend> {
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
  useBackend.setState(({ url }) => parted(url));
}

/** Makes a call that sets a run going, on the chosen backend. */
export async function onBackend<Result>(call: (where: Where) => Promise<Result>): Promise<Result> {
  hideUrlPassword();
  const { isCluster, url, password } = useBackend.getState();
  if (!isCluster) return call({});
  const result = await call({ redis: url, redisPassword: password });
  accepted = url;
  remember();
  return result;
}
