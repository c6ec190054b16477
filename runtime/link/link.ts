// What `import … from 'espalier/runtime/link'` offers.
import { InputError } from '#core/errors';

import { LINKABLE, type Linkable } from '../linkable.js';
import type { Tree } from '../types.js';
import { Channel } from './channel.js';
import { LinkedTree } from './linked-tree.js';
import { later } from './platform.js';

/** How long it waits between two exchanges. A browser logs each that fails. */
const WAIT_MS = { watched: 100, idle: 250, absent: 2000 };

export interface Link {
  /** Stops talking to the studio. Agents keep the tree that they have. */
  close(): void;
}

/**
 * Lets the studio watch the agents of a loaded tree, and send them edits. `address` is the one that
 * the studio shows. It returns at once, and keeps looking for the studio while that is absent.
 */
export function link(tree: Tree, address: string): Link {
  const linkable = Reflect.get(Object(tree), LINKABLE) as Linkable | undefined;
  if (!linkable)
    throw new InputError('link takes a tree from loadTree, of the same version of the package.');
  const channel = new Channel(address);
  const linked = new LinkedTree(linkable);
  const own: Linkable['link'] = {
    tick: (brain, now) => linked.tick(brain, now),
    close() {
      linked.obey(undefined, 0);
      if (linkable.link === own) linkable.link = undefined;
    },
  };
  const exchange = async (waitedMs: number): Promise<void> => {
    const orders =
      linkable.link === own ? await channel.exchange(() => linked.report()) : undefined;
    if (linkable.link !== own) return;
    linked.obey(orders, waitedMs);
    const wait = WAIT_MS[orders ? (linked.isWatched ? 'watched' : 'idle') : 'absent'];
    // The user is waiting to hear what became of an edit.
    const next = orders?.edit ? 0 : wait;
    later(next, () => void exchange(next));
  };
  // A page that reloads its modules in place may link one tree again.
  linkable.link?.close();
  linkable.link = own;
  void exchange(0);
  return { close: () => own.close() };
}
