import type { z } from 'zod';
import { create } from 'zustand';

import { attempt } from '../../ui/toasts';
import { showWorkspace, type Workspace } from '../navigation';
import type { Version } from './drafts';
import { discardVersion, storeDraft, versionsOf } from './storage';

/** A kind of work of which a window holds one at a time, such as the scenario in the editor. */
interface SingleDraft<Value> {
  readonly name: string;
  readonly workspace: Workspace;
  readonly schema: z.ZodType<Value>;
  read(): Value | undefined;
  show(value: Value): void;
  /** What to call it, if it holds any work. */
  describe(value: Value): string | undefined;
}

export interface OtherDraft {
  readonly id: string;
  readonly label: string;
  /** Changes places with the one that the window holds. */
  run(): void;
}

/** The versions that other windows left, beside the one that this window took up. */
export const useOtherDrafts = create<readonly OtherDraft[]>(() => []);

/** Takes up this window's version, or else the newest. Call what it returns after each change. */
export function keepSingleDraft<Value>(kind: SingleDraft<Value>): () => void {
  const valueOf = ({ json }: Version): Value | undefined =>
    kind.schema.safeParse(JSON.parse(json)).data;
  const describe = (value: Value | undefined): string | undefined =>
    value === undefined ? undefined : kind.describe(value);
  const source = { read: () => kind.read(), holdsWork: () => describe(kind.read()) !== undefined };

  const readable = versionsOf(kind.name).filter((version) => valueOf(version) !== undefined);
  const first = readable.find((version) => describe(valueOf(version))) ?? readable[0];
  let draft = storeDraft(kind.name, source, first);

  function show(version: Version): void {
    const value = valueOf(version);
    if (value !== undefined) kind.show(value);
  }

  function setAside(version: Version): void {
    const label = describe(valueOf(version));
    if (label === undefined) return discardVersion(version);
    const run = (): void => {
      const held = draft.release();
      useOtherDrafts.setState((all) => all.filter(({ id }) => id !== version.key), true);
      if (held) setAside(held);
      draft = storeDraft(kind.name, source, version);
      show(version);
      showWorkspace(kind.workspace);
    };
    useOtherDrafts.setState((all) => [...all, { id: version.key, label, run }], true);
  }

  if (first) attempt(() => show(first));
  const seen = new Set([first?.json]);
  for (const version of readable.filter((other) => other !== first)) {
    if (seen.has(version.json)) discardVersion(version);
    else setAside(version);
    seen.add(version.json);
  }
  return () => draft.changed();
}
