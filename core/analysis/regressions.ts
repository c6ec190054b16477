import { groupBy } from '../collections';
import { required } from '../errors';
import type { Program } from '../language/program/program';
import { type Act, actText } from '../tracing/acts';
import { type Recorder, turnsOf } from '../worlds/turns';
import { costSign, type Scenario, winsOf } from '../worlds/world';
import type { EpisodeResult } from './episodes';

/* The episodes that an edit has broken, and where in each the two trees part. */

/** Whether a world says which of its outcomes are wins. In one that does not, any worse score is a loss. */
export function hasWins({ world }: Scenario): boolean {
  return winsOf(world).length > 0;
}

/** The places of those in which fewer of the team won after than before. */
export function lostEpisodes(
  scenario: Scenario,
  before: readonly EpisodeResult[],
  after: readonly EpisodeResult[],
): number[] {
  const won = new Set(winsOf(scenario.world).map(({ key }) => key));
  const meritOf = ({ outcomes, fitness }: EpisodeResult): number =>
    hasWins(scenario)
      ? outcomes.filter((key) => won.has(key)).length / outcomes.length
      : -costSign(scenario.better) * fitness;
  return [...before.keys()].filter(
    (at) => meritOf(required(after[at])) < meritOf(required(before[at])),
  );
}

/** The first turn on which a member acts otherwise, with what each tree had it do. */
export interface Parting {
  /** Its place in the test. */
  readonly episode: number;
  readonly turn: number;
  readonly before: Act | undefined;
  readonly after: Act | undefined;
}

/** Episodes in which the same two nodes are the first to differ. */
export interface Regression {
  readonly before: Act | undefined;
  readonly after: Act | undefined;
  /** The earliest to part first. */
  readonly partings: readonly Parting[];
}

interface Pair {
  readonly scenario: Scenario;
  readonly before: Program;
  readonly after: Program;
}

async function partingIn(
  recorder: Recorder,
  { scenario, before, after }: Pair,
  seed: number,
): Promise<Omit<Parting, 'episode'>> {
  const later = turnsOf(recorder, { scenario, program: after, seed });
  let last = 0;
  for await (const { turn, agents } of turnsOf(recorder, { scenario, program: before, seed })) {
    const others = (await later.next()).value?.agents ?? [];
    last = turn;
    for (let member = 0; member < Math.max(agents.length, others.length); member++) {
      const [old, now] = [agents[member]?.acts ?? [], others[member]?.acts ?? []];
      const at = [...(old.length > now.length ? old : now).keys()].find(
        (place) => (old[place] && actText(old[place])) !== (now[place] && actText(now[place])),
      );
      if (at !== undefined) return { turn, before: old[at], after: now[at] };
    }
  }
  return { turn: last, before: undefined, after: undefined };
}

/** Each is traced twice, so a longer list is cut short. */
export const MOST_TRACED = 300;

/** Groups lost episodes, the largest group first. `seeds` are those of the whole test. */
export async function regressionsIn(
  recorder: Recorder,
  pair: Pair,
  seeds: ArrayLike<number>,
  lost: readonly number[],
): Promise<Regression[]> {
  const partings: Parting[] = [];
  for (const episode of lost.slice(0, MOST_TRACED))
    partings.push({ episode, ...(await partingIn(recorder, pair, required(seeds[episode]))) });
  const numbers = new Map<unknown, number>();
  const keyOf = (act: Act | undefined): number => {
    const node = act?.origins.at(-1);
    if (!numbers.has(node)) numbers.set(node, numbers.size);
    return required(numbers.get(node));
  };
  const groups = groupBy(partings, ({ before, after }) => `${keyOf(before)} ${keyOf(after)}`);
  return Array.from(groups.values(), (group) => {
    const { before, after } = required(group[0]);
    return { before, after, partings: group.toSorted((a, b) => a.turn - b.turn) };
  }).toSorted((a, b) => b.partings.length - a.partings.length);
}
