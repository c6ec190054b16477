import { z } from 'zod';

import { getOrInsert } from '../collections';
import { InputError, required } from '../errors';
import { LIMITS } from '../limits';
import { teamOf } from '../play/game';
import { Random } from '../random';
import { type Cut, type Footage, footageOf } from '../worlds/arena/replay/footage';
import type { Replay } from '../worlds/arena/replay/frame';
import { type Meeting, meetingsIn } from '../worlds/arena/replay/meetings';
import { openReplay, replayOf } from '../worlds/arena/replay/replay';
import { readSettings } from '../worlds/arena/scenario/file';
import { programOf } from '../worlds/arena/scenario/opponents';
import type { Opponent } from '../worlds/arena/scenario/schema';
import { TURN_MS } from '../worlds/arena/scenario/settings';
import { ARENA_VOCABULARY } from '../worlds/arena/vocabulary';
import { ArenaScenario } from '../worlds/arena/world';
import type { ValueOf } from '../worlds/files/fields';
import type { EpisodeChoice, Recording } from '../worlds/recording';
import type { Person } from '../worlds/world';
import { type Pairing, sidesToSwap } from './balance';
import { type ClipPlayers, STUDY_LIMITS } from './study';

const place = z.int().min(0);

/** An arena match to cut clips from. It is plain JSON. */
const Match = z.object({
  label: z.string(),
  /** A scenario file, which holds the opponents. */
  scenario: z.string(),
  seed: z.uint32(),
  /** Who had the first seat: a bot of one tree, or a person. */
  first: z.union([
    z.object({ name: z.string(), tree: z.string() }),
    z.object({ name: z.string(), inputs: z.array(z.string()).max(LIMITS.turns).readonly() }),
  ]),
});

/** A `Cut` of a match, which it gives by its place among the draft's matches. */
const Clip = z.object({
  match: place,
  seats: z.tuple([place, place]).readonly(),
  from: place,
  turns: z.int().min(1),
});

/** A `StudyDraft` with its title, as it is sent and stored. */
export const StudyDraftShape = z.object({
  title: z.string(),
  matches: z.array(Match).max(STUDY_LIMITS.clips).readonly(),
  clips: z.array(Clip).readonly(),
});

export type StudyMatch = ValueOf<typeof Match>;
export type Clip = ValueOf<typeof Clip>;
export type StudyDraft = Omit<ValueOf<typeof StudyDraftShape>, 'title'>;

export function episodeOf({
  label,
  scenario,
  seed,
  first,
}: StudyMatch): EpisodeChoice & { readonly scenario: ArenaScenario } {
  return {
    scenario: new ArenaScenario(readSettings({ file: label, text: scenario })),
    program: 'tree' in first ? programOf(first) : teamOf(ARENA_VOCABULARY, []),
    seed,
    person: 'inputs' in first ? first : undefined,
  };
}

/** A match, played again. */
export class ReplayedMatch {
  readonly scenario: ArenaScenario;
  readonly person: Person | undefined;
  readonly replay: Replay;
  /** By seat. Two copies of one bot are one player. */
  readonly players: readonly string[];
  readonly bots: readonly Opponent[];
  private readonly meetingsByLength = new Map<number, Meeting[]>();

  /** Without a `recording`, the match is played on this thread. */
  constructor(match: StudyMatch, episode = episodeOf(match), recording?: Recording) {
    const { label, first } = match;
    const { scenario, program, seed, person } = episode;
    this.scenario = scenario;
    this.person = person;
    this.replay = recording
      ? replayOf(episode, recording)
      : openReplay(scenario, program, seed, person);
    if (this.replay.fault)
      throw new InputError(`${label} cannot be played. ${this.replay.fault.message}`);
    this.bots = [...('tree' in first ? [first] : []), ...this.scenario.settings.opponents];
    this.players = [
      ...Array.from({ length: this.replay.team }, () => first.name),
      ...this.scenario.rivals.flatMap(({ name, program }) => program.trees.map(() => name)),
    ];
  }

  meetings(turns: number): readonly Meeting[] {
    const { replay, scenario } = this;
    return getOrInsert(this.meetingsByLength, turns, () =>
      meetingsIn(replay, scenario.level, turns),
    );
  }

  pairingOf({ seats: [a, b] }: Cut): Pairing {
    return { players: [required(this.players[a]), required(this.players[b])] };
  }
}

/** A time in a match, as minutes and seconds. */
export function clockOf(turn: number): string {
  const seconds = Math.floor((turn * TURN_MS) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** The same clips, with the camera on each player as evenly as can be. */
export function withBalancedSides(
  clips: readonly Clip[],
  pairingOf: (clip: Clip) => Pairing,
): Clip[] {
  const swaps = sidesToSwap(clips.map(pairingOf));
  return clips.map((clip, index) =>
    swaps[index] ? { ...clip, seats: [clip.seats[1], clip.seats[0]] } : clip,
  );
}

/**
 * The footage of each clip, shuffled so that a clip's place says nothing of who is in it. That
 * plays every match again, so it awaits `pause` before each clip.
 */
export async function cutClips(
  { matches, clips }: StudyDraft,
  seed: number,
  pause?: () => Promise<void>,
): Promise<(ClipPlayers & { readonly footage: Footage })[]> {
  if (clips.length === 0 || clips.length > STUDY_LIMITS.clips) {
    throw new InputError(`A study has from 1 to ${STUDY_LIMITS.clips} clips, not ${clips.length}.`);
  }
  if (clips.some(({ turns }) => turns > STUDY_LIMITS.clipTurns)) {
    throw new InputError(
      `A clip can last ${(STUDY_LIMITS.clipTurns * TURN_MS) / 1000} seconds at most.`,
    );
  }
  const cut = [];
  let open: { match: StudyMatch; recording: ReplayedMatch } | undefined;
  // One match is open at a time. A replay winds forward cheaply, and back only from its start.
  for (const clip of clips.toSorted((a, b) => a.match - b.match || a.from - b.from)) {
    const match = matches[clip.match];
    if (!match) throw new InputError('A clip is from a match that the study does not have.');
    // oxlint-disable-next-line no-await-in-loop -- the pauses are the point
    await pause?.();
    if (open?.match !== match) open = { match, recording: new ReplayedMatch(match) };
    const { recording } = open;
    assertWithin(recording, clip, match.label);
    const [firstPlayer, secondPlayer] = recording.pairingOf(clip).players;
    const source = `${match.label}, from ${clockOf(clip.from)}`;
    cut.push({ firstPlayer, secondPlayer, source, footage: footageOf(recording.replay, clip) });
  }
  return new Random(seed).shuffled(cut);
}

function assertWithin(
  { replay, players }: ReplayedMatch,
  { seats, from, turns }: Cut,
  label: string,
): void {
  if (from + turns > replay.lastTurn + 1)
    throw new InputError(`A clip runs past the end of ${label}.`);
  if (seats[0] === seats[1] || seats.some((seat) => seat >= players.length)) {
    throw new InputError(`A clip needs two of the players of ${label}.`);
  }
}
