import { useEffect, useMemo } from 'react';
import { create } from 'zustand';

import { getOrInsert } from '#core/collections';
import { InputError, messageOf, required } from '#core/errors';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import type { Program } from '#core/language/program/program';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { failurePointOf } from '#core/worlds/own/failures';
import { declaredWorld } from '#core/worlds/own/world';
// oxlint-disable-next-line no-restricted-imports -- the rest of the window asks this store
import { type Placed, storedWorld, whyNoSimulator, worldFrom } from '#core/worlds/registry';
import { namesApart, type World } from '#core/worlds/world';

import { type Outputs, service } from '../connection/service';
import { ConnectionError } from '../connection/status';
import { isAbsolute } from './documents/paths';
import { playedVocabulary, whyNotImported } from './played';

/*
 * What the service has told the window of worlds. Looking at a user's world runs nothing. Its
 * simulator first runs when `load` is called, and again for each version that is saved after that.
 */

export type WorldStatus = Outputs['worlds']['status'];

/** A parsed tree or a program, or else a world's `name`. */
export type WorldKey = Pick<Program, 'vocabulary'> | string;

export interface WorldState {
  /** Only one that is `ready` can be played. One that is `unopened` has not been asked to play yet. */
  readonly standing:
    'ready' | 'no simulator' | 'example' | 'unopened' | 'untrusted' | 'opening' | 'failed';
  /** Until it is ready, this is only what its vocabulary declares: enough for forms, but not for scores. */
  readonly world?: World;
  /** Why it is not ready. For one that failed, this is the simulator's error. */
  readonly reason?: string;
  /** Of one that failed on a turn of the few episodes that opening it plays. */
  readonly failedTurn?: number;
  readonly status?: WorldStatus;
}

/** Of a user's world on the disk. */
interface Entry {
  readonly status?: WorldStatus;
  /** The user has asked to play it. */
  readonly isWanted?: boolean;
  /** The opening of the version in `status`. It stays here once it has ended. */
  readonly opening?: Promise<void>;
  readonly opened?: World;
  readonly error?: string;
  readonly failedTurn?: number;
}

interface Worlds {
  readonly builtIn: readonly World[];
  /** By the path of the vocabulary. */
  readonly own: Readonly<Record<string, Entry | undefined>>;
}

export const useWorlds = create<Worlds>(() => ({ builtIn: [], own: {} }));

/** The window starts with this. */
export async function loadBuiltInWorlds(): Promise<void> {
  useWorlds.setState({ builtIn: (await service.worlds.builtIn()).map(worldFrom) });
}

export function builtInWorlds(): readonly World[] {
  return useWorlds.getState().builtIn;
}

/** That of a file which names none. */
export function usualWorld(): World {
  return required(builtInWorlds()[0], 'a built-in world');
}

export function nameOf(key: WorldKey): string {
  if (typeof key === 'string') return key;
  const { source, world } = playedVocabulary(key);
  return source?.file ?? world;
}

const declared = new WeakMap<SourceFile | WorldStatus, World>();

function declaredBy(source: SourceFile | WorldStatus): World {
  const text = 'text' in source ? source.text : source.vocabulary;
  return getOrInsert(declared, source, ({ file }) => declaredWorld({ file, text }));
}

function stateOf(key: WorldKey, entry: Entry = {}): WorldState {
  const vocabulary = typeof key === 'string' ? undefined : playedVocabulary(key);
  const refusal = typeof key === 'string' ? undefined : whyNoWorld(key);
  if (refusal) return { standing: 'no simulator', reason: refusal };
  const name = nameOf(key);
  if (!isVocabularyPath(name)) {
    const world = builtInWorlds().find((each) => each.name === name);
    if (world) return { standing: 'ready', world };
    return {
      standing: 'failed',
      reason: `This version of Espalier has no world called "${name}".`,
    };
  }
  const { status, opening, opened, error, failedTurn } = entry;
  if (opened) return { standing: 'ready', world: opened, status };
  const source = status ?? vocabulary?.source;
  const known = { world: source && declaredBy(source), status };
  if (!isAbsolute(name))
    return { ...known, standing: 'example', reason: 'An example plays once it is on the disk.' };
  if (error !== undefined) return { ...known, standing: 'failed', reason: error, failedTurn };
  if (opening) return { ...known, standing: 'opening', reason: 'Its simulator is starting.' };
  if (status?.isTrusted === false)
    return { ...known, standing: 'untrusted', reason: 'Its folder is not trusted.' };
  return { ...known, standing: 'unopened', reason: 'Its simulator has not been started.' };
}

function entryOf(file: string): Entry {
  return useWorlds.getState().own[file] ?? {};
}

function keep(file: string, entry: Entry): void {
  useWorlds.setState(({ own }) => ({ own: { ...own, [file]: entry } }));
}

export function worldState(key: WorldKey): WorldState {
  return stateOf(key, entryOf(nameOf(key)));
}

/** For a view that needs some world's settings to show, even beside a tree that cannot play. */
export function worldOrUsual(key: WorldKey): World {
  return worldState(key).world ?? usualWorld();
}

/** The world, ready or not. If there is none, an `InputError` says why. */
export function worldOf(key: WorldKey): World {
  const { world, reason } = worldState(key);
  if (!world) throw new InputError(required(reason));
  return world;
}

/** Why nothing could ever play a tree: its vocabulary has no simulator. */
export function whyNoWorld(tree: Pick<Program, 'vocabulary'>): string | undefined {
  return whyNotImported(tree) ?? whyNoSimulator({ vocabulary: playedVocabulary(tree) });
}

/** The heading for the `reason` of a world that has failed. */
export function failureTitle({ failedTurn }: WorldState): string {
  return failedTurn ? 'The simulator fails in a trial episode' : 'The simulator cannot start';
}

/** Throws an `InputError` for a tree of another world. */
export function assertIsFor(world: World, name: string, tree: Pick<Program, 'vocabulary'>): void {
  if (nameOf(tree) === world.name) return;
  const [theirs, ours] = namesApart(worldOf(tree), world);
  throw new InputError(`${name} is for ${theirs}, not ${ours}.`);
}

/** For what would write the path of a user's world into a file. */
export function assertOnDisk({ name, title, version }: World): void {
  if (version && !isAbsolute(name))
    throw new InputError(
      `${title} is an example. Test its tree first, which copies it to the disk.`,
    );
}

const stored = new WeakMap<Placed, World>();

/** The world that a run or a star was scored in. It needs neither consent nor the world's files. */
export function archivedWorld(placed: Placed): World {
  return getOrInsert(stored, placed, storedWorld);
}

/** How many views show each world. Only those that are shown are watched. */
const viewers = new Map<string, number>();

/** It follows the world's files for as long as the component is mounted. */
export function useWorldState(key: WorldKey): WorldState {
  const name = nameOf(key);
  const entry = useWorlds(({ own }) => own[name]);
  const state = useMemo(() => stateOf(key, entry), [key, entry]);
  const isWatched = isAbsolute(name) && state.standing !== 'no simulator';
  useEffect(() => {
    if (!isWatched) return undefined;
    const others = viewers.get(name) ?? 0;
    viewers.set(name, others + 1);
    if (others === 0) void refreshWorld(name);
    return () => void viewers.set(name, (viewers.get(name) ?? 1) - 1);
  }, [name, isWatched]);
  return state;
}

/** As `worldOrUsual`. */
export function useWorld(key: WorldKey): World {
  return useWorldState(key).world ?? usualWorld();
}

function open(file: string): void {
  const settle = (result: Entry): void => {
    if (entryOf(file).opening === opening) keep(file, { ...entryOf(file), ...result });
  };
  const opening: Promise<void> = service.worlds.open({ file }).then(
    (manifest) => settle({ opened: worldFrom(manifest) }),
    (error: unknown) =>
      // The next look at its files tries again.
      settle(
        error instanceof ConnectionError
          ? { opening: undefined }
          : { error: messageOf(error), failedTurn: failurePointOf(error).turn },
      ),
  );
  keep(file, { status: entryOf(file).status, isWanted: true, opening });
}

/** Takes in how a user's world now stands, and opens a new version of one that has been played. */
export async function refreshWorld(file: string): Promise<void> {
  const status = await service.worlds.status({ file }).catch((error: unknown) => ({ error }));
  const last = entryOf(file);
  if ('error' in status) {
    const error = messageOf(status.error);
    if (!(status.error instanceof ConnectionError) && error !== last.error)
      keep(file, { isWanted: last.isWanted, error });
    return;
  }
  if (status.revision !== last.status?.revision || status.isTrusted !== last.status.isTrusted)
    keep(file, { status, isWanted: last.isWanted && status.isTrusted });
  const { isWanted, opening } = entryOf(file);
  if (isWanted && !opening) open(file);
}

export async function refreshWorlds(): Promise<void> {
  await Promise.all([...viewers].flatMap(([file, count]) => (count > 0 ? refreshWorld(file) : [])));
}

/** Runs the simulator of a trusted world, even if that failed before, and waits until it is ready or has failed. */
export async function load(file: string): Promise<void> {
  const { opening, error } = entryOf(file);
  if (!opening || error !== undefined) open(file);
  let awaited: Promise<void> | undefined;
  // oxlint-disable-next-line no-await-in-loop -- a save meanwhile starts another opening
  while (awaited !== entryOf(file).opening) await (awaited = entryOf(file).opening);
}
