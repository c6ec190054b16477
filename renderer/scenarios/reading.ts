import { InputError, messageOf, required } from '#core/errors';
import type { UsedFileReader } from '#core/language/checking/scope';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { parseScenarioFor, worldNamedIn, WORLDS } from '#core/worlds/registry';
import type { Scenario, World } from '#core/worlds/world';

import { service } from '../connection/service';
import { readUsed, withUsedFiles } from '../documents/used-files';

/** What each world makes of a file: its scenario, or why it has none. */
interface Reading {
  readonly byWorld: ReadonlyMap<World, Scenario | string>;
  /** Whether the tree files that it names still hold what they did. */
  readonly isCurrent?: () => Promise<boolean>;
}

const readings = new WeakMap<SourceFile, Reading>();

function inEachWorld(source: SourceFile, reader: UsedFileReader): Reading['byWorld'] {
  return new Map(
    WORLDS.map((world): [World, Scenario | string] => {
      try {
        return [world, world.parseScenario(source, reader)];
      } catch (error) {
        return [world, messageOf(error)];
      }
    }),
  );
}

/** Examples and archived scenarios need nothing from the disk, so they are read when first asked for. */
function readingOf(source: SourceFile): Reading {
  const reading = readings.get(source) ?? { byWorld: inEachWorld(source, readUsed) };
  readings.set(source, reading);
  return reading;
}

/** Fetches the tree files that a scenario file names, after which it can be read without waiting. */
export async function withItsTrees(source: SourceFile): Promise<SourceFile> {
  const { value, isCurrent } = await withUsedFiles((reader) => inEachWorld(source, reader));
  readings.set(source, { byWorld: value, isCurrent });
  return source;
}

/** It gives back `last` itself if neither that nor any tree that it names has changed. */
export async function readScenarioFile(wanted: string, last?: SourceFile): Promise<SourceFile> {
  const { path, text } = await service.documents.read({ path: wanted, kind: 'scenario' });
  if (last?.text === text && (await readingOf(last).isCurrent?.()) !== false) return last;
  return withItsTrees({ file: path, text });
}

/** A file for another world is simply not among this one's options. */
export function scenarioIn(source: SourceFile, world: World): Scenario | undefined {
  const found = readingOf(source).byWorld.get(world);
  return typeof found === 'string' ? undefined : found;
}

/** The file's scenario in a world, or an `InputError` that says why it has none. */
export function requireScenario(source: SourceFile, world: World): Scenario {
  const found = required(readingOf(source).byWorld.get(world));
  if (typeof found !== 'string') return found;
  if (worldOfFile(source) !== world) parseScenarioFor(world, source);
  throw new InputError(found);
}

/** The world that a file names, or else the first that takes it, or else the usual one. */
export function worldOfFile(source: SourceFile): World {
  return worldNamedIn(source) ?? WORLDS.find((world) => scenarioIn(source, world)) ?? WORLDS[0];
}
