import { resolve } from 'node:path';

import { z } from 'zod';

import { isArchiveName } from '#core/evolution/archive-name';

import { version } from '../../../package.json';
import type { Archive } from '../../archive/archive';
import type { Host, HostEvent } from '../host';
import { procedure, type Writing } from '../procedure';

const menuCommand = z.object({
  id: z.string(),
  label: z.string(),
  shortcut: z.string().optional(),
  enabled: z.boolean(),
});

const menu = z.object({
  label: z.string(),
  groups: z.array(z.array(menuCommand).readonly()).readonly(),
});

/** What the host left open, as the service has settled it. */
interface Resources {
  readonly archivePath: string;
  readonly workers: number;
}

/** What the window needs to know of its host, and what the host asks of the window. */
export function appRouter(host: Host, { archivePath, workers }: Resources) {
  return {
    info: procedure.handler(() => ({
      version,
      desktop: host.desktop !== undefined,
      folder: host.folder,
      archivePath,
      workers,
      launchFiles: (host.launchFiles ?? []).map((name) =>
        isArchiveName(name) ? name : resolve(host.folder, name),
      ),
    })),

    setMenus: procedure
      .input(z.object({ menus: z.array(menu).readonly() }))
      .handler(({ input }) => host.desktop?.setMenus(input.menus)),

    /** A browser's host has nothing to ask, so there the stream ends at once. */
    events: procedure.handler(async function* ({ signal }): AsyncGenerator<HostEvent, void> {
      if (host.desktop) yield* host.desktop.events(signal);
    }),
  };
}

const Row = z.object({ key: z.string(), value: z.string() });

/** Where windows keep their drafts and preferences. Saving `null` forgets a key. */
export function workspaceRouter({ workspace }: Archive, writing: Writing) {
  return {
    load: procedure.handler(() => workspace.load()),
    keys: procedure.handler(() => workspace.keys()),
    save: writing
      .input(Row.extend({ value: z.string().nullable(), supersedes: Row.optional() }))
      .handler(({ input }) => workspace.save(input.key, input.value, input.supersedes)),
  };
}
