import { InputError, required } from '#core/errors';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import type { Program } from '#core/language/program/program';
import type { WorldVersion } from '#core/worlds/own/version';
import type { OwnWorld } from '#core/worlds/own/world';
import { whyNoSimulator, worldNamed, worldPathIn } from '#core/worlds/registry';
import { namesApart, type World } from '#core/worlds/world';

import type { Files } from './files/files';

interface WorldsOptions {
  /** Is told the real path of a user's vocabulary before its simulator is started. */
  readonly onOpening?: (file: string) => Promise<void> | void;
  readonly onOpened?: (world: OwnWorld) => void;
  readonly workerFile?: URL;
}

/** Finds the world that work is to be played in: a built-in one, or a user's as its files now stand. */
export class Worlds {
  constructor(
    private readonly files: Files,
    private readonly options: WorldsOptions = {},
  ) {}

  locate(path: string): string {
    return this.files.locate(path);
  }

  /** It is refused unless the world is trusted. */
  async own(path: string): Promise<OwnWorld> {
    const file = this.locate(path);
    const { onOpening, onOpened, workerFile } = this.options;
    await onOpening?.(file);
    // Most commands never need this, and start sooner without it.
    const { openOwnWorld } = await import('../worlds/open');
    const world = await openOwnWorld(file, workerFile);
    onOpened?.(world);
    return world;
  }

  /** By a built-in name, or by the path of a vocabulary. */
  async named(name: string): Promise<World> {
    return isVocabularyPath(name) ? this.own(name) : worldNamed(name);
  }

  async of(program: Pick<Program, 'vocabulary'>): Promise<World> {
    const refusal = whyNoSimulator(program);
    if (refusal) throw new InputError(refusal);
    const { source, world } = program.vocabulary;
    return source ? this.own(source.file) : worldNamed(world);
  }

  /** The one world of some trees that are to be compared, which go by these names. */
  async ofAll(programs: readonly Program[], names: readonly string[]): Promise<World> {
    const world = await this.of(required(programs[0]));
    for (const [place, program] of programs.entries()) {
      const its = await this.of(program);
      if (its === world) continue;
      const [ours, theirs] = namesApart(world, its);
      throw new InputError(
        `${names[place]} is not for ${ours}, as ${names[0]} is, but for ${theirs}. Only trees of one world can be compared.`,
      );
    }
    return world;
  }

  /** A request, with all that another thread needs to know of the user's world that it is for. */
  async withVersion<Request extends { readonly scenario: string }>(
    request: Request,
  ): Promise<Request & { readonly version?: WorldVersion }> {
    return { ...request, version: (await this.behind(request.scenario))?.version };
  }

  /** The user's world that a scenario's `json` names, if it names one. */
  async behind(scenario: string): Promise<OwnWorld | undefined> {
    const named = worldPathIn({ file: 'scenario', text: scenario });
    return named === undefined ? undefined : this.own(named);
  }
}
