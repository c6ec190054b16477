import { dirname } from 'node:path';

import { z } from 'zod';

import { WORLDS } from '#core/worlds/registry';
import { type Manifest, manifestOf } from '#core/worlds/world';

import { worldFilesAt } from '../../worlds/sources';
import { WORLD_KINDS, type WorldCreator } from '../../worlds/starting/create';
import { distrust, isTrusted, trust } from '../../worlds/trust';
import { procedure } from '../procedure';
import type { Worlds } from '../worlds';

/** What can be told of a user's world without running it. */
interface WorldStatus {
  /** The real path of its vocabulary, which is its manifest's name. */
  readonly file: string;
  /** The one that trusting it would trust. */
  readonly folder: string;
  readonly runs: string;
  readonly sources: readonly string[];
  /** The vocabulary's text, with what would run left out. */
  readonly vocabulary: string;
  readonly revision: string;
  readonly isTrusted: boolean;
}

export function worldsRouter(worlds: Worlds, creator: WorldCreator) {
  const byFile = procedure.input(z.object({ file: z.string() }));
  const folderOf = (file: string): string => dirname(worldFilesAt(worlds.locate(file)).file);
  return {
    builtIn: procedure.handler((): Manifest[] => WORLDS.map(manifestOf)),
    status: byFile.handler(({ input }): WorldStatus => {
      const { simulator: _simulator, ...files } = worldFilesAt(worlds.locate(input.file));
      return { ...files, folder: dirname(files.file), isTrusted: isTrusted(files.file) };
    }),
    /** It runs the simulator, and so is refused unless that is trusted. */
    open: byFile.handler(async ({ input }): Promise<Manifest> =>
      manifestOf(await worlds.own(input.file)),
    ),
    /** Gives the path of its first tree. */
    create: procedure
      .input(
        z.object({
          kind: z.enum(WORLD_KINDS),
          folder: z.string().min(1),
          id: z.string().optional(),
          python: z.string().min(1).optional(),
        }),
      )
      .handler(({ input }): Promise<string> => creator.create(input)),
    /** Gives the path of the folder that it has written. */
    copyExample: procedure
      .input(z.object({ name: z.string(), folder: z.string().min(1) }))
      .handler(({ input }): string => creator.copyExample(input.name, input.folder)),
    trust: byFile.handler(({ input }): void => trust(folderOf(input.file))),
    /** Gives any folder above that still covers it. */
    distrust: byFile.handler(({ input }): string | null => distrust(folderOf(input.file)) ?? null),
  };
}
