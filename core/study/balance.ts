import { counted, listed, shortened } from '../wording';

/** A clip, as far as balance goes: its two players, of whom the camera follows the first. */
export interface Pairing {
  readonly players: readonly [string, string];
}

export interface Appearances {
  readonly name: string;
  readonly clips: number;
  readonly followed: number;
}

export function appearancesIn(
  clips: readonly Pairing[],
  everyone: readonly string[] = [],
): Appearances[] {
  const names = new Set([...everyone, ...clips.flatMap(({ players }) => players)]);
  return [...names].map((name) => ({
    name,
    clips: clips.flatMap(({ players }) => players).filter((each) => each === name).length,
    followed: clips.filter(({ players }) => players[0] === name).length,
  }));
}

/**
 * Chooses up to `count` of the candidates to go with the clips that are kept, so that everyone
 * appears as evenly as can be. Next it spreads the pairs, and last prefers earlier candidates.
 * It never chooses two that clash.
 */
export function chooseBalanced<Clip extends Pairing>(
  candidates: readonly Clip[],
  count: number,
  kept: readonly Pairing[] = [],
  clash: (a: Clip, b: Clip) => boolean = () => false,
): Clip[] {
  const counts = new Map<string, number>();
  const pairOf = ({ players }: Pairing): string => JSON.stringify(players.toSorted());
  const keysOf = new Map(
    [...candidates, ...kept].map((clip) => [
      clip,
      [...clip.players.map((name) => JSON.stringify(name)), pairOf(clip)],
    ]),
  );
  /** Counts a clip in or out, and gives the change in a sum of squares that is least when even. */
  const note = (clip: Pairing, by: 1 | -1): number =>
    (keysOf.get(clip) ?? []).reduce((change, key, place) => {
      const before = counts.get(key) ?? 0;
      counts.set(key, before + by);
      const weight = place < 2 ? 4 * (count + kept.length) : 1;
      return change + weight * ((before + by) ** 2 - before ** 2);
    }, 0);
  const chosen = new Set<Clip>();
  const cheapest = (): { clip?: Clip; cost: number } => {
    let best: { clip?: Clip; cost: number } = { cost: Infinity };
    for (const clip of candidates) {
      if (chosen.has(clip)) continue;
      const cost = note(clip, 1);
      note(clip, -1);
      if (cost < best.cost && ![...chosen].some((other) => clash(clip, other)))
        best = { clip, cost };
    }
    return best;
  };
  const take = (clip: Clip): void => void (note(clip, 1), chosen.add(clip));

  for (const clip of kept) note(clip, 1);
  // An early choice can corner a later one, so each is tried again against all the rest.
  for (let hasImproved = true; hasImproved;) {
    hasImproved = false;
    while (chosen.size < count) {
      const { clip } = cheapest();
      if (!clip) break;
      take(clip);
    }
    for (const old of Array.from(chosen)) {
      const saving = -note(old, -1);
      chosen.delete(old);
      const { clip = old, cost } = cheapest();
      hasImproved ||= cost < saving;
      take(cost < saving ? clip : old);
    }
  }
  return candidates.filter((clip) => chosen.has(clip));
}

/**
 * For each clip, whether to swap its players so that everyone is followed in half of their clips,
 * or within one of it. Players are vertices and clips are edges. A walk leaves each vertex as often
 * as it enters, but for its ends, and walks from the vertices of odd degree use each such end once.
 */
export function sidesToSwap(clips: readonly Pairing[]): boolean[] {
  const swaps = clips.map(() => false);
  const unwalked = new Map(clips.entries());
  const walkFrom = (start: string): void => {
    for (let here = start; ;) {
      const next = [...unwalked].find(([, { players }]) => players.includes(here));
      if (!next) return;
      const [index, { players }] = next;
      unwalked.delete(index);
      swaps[index] = players[0] !== here;
      here = players[swaps[index] ? 0 : 1];
    }
  };
  const names = appearancesIn(clips).map(({ name }) => name);
  const isOdd = (name: string): boolean =>
    (appearancesIn([...unwalked.values()], [name])[0]?.clips ?? 0) % 2 === 1;
  for (const name of names) if (isOdd(name)) walkFrom(name);
  for (const name of names) walkFrom(name);
  return swaps;
}

export interface StudyPlan {
  readonly title: string;
  readonly clips: readonly (Pairing & { readonly map: string; readonly hasBystanders: boolean })[];
  /** All who could appear, and those of them who are people. */
  readonly everyone: readonly string[];
  readonly people: readonly string[];
}

/** Sentences on whatever would bias the judges, or make the players' results hard to compare. */
export function balanceWarnings({ title, clips, everyone, people }: StudyPlan): string[] {
  if (clips.length === 0) return [];
  const all = appearancesIn(clips, everyone);
  const names = (some: readonly Appearances[]): string =>
    listed(some.map(({ name }) => shortened(name)));
  const counts = all.map((each) => each.clips);
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  const withCount = (count: number): string =>
    `${counted(count, 'clip')} of ${names(all.filter((each) => each.clips === count))}`;
  const odd = all.filter((each) => each.clips % 2 === 1);
  const lopsided = all.filter((each) => Math.abs(2 * each.followed - each.clips) > 1);
  const named = all.filter(({ name }) => wordsOf(title).includes(wordsOf(name)));
  const hasPerson = ({ players }: Pairing): boolean =>
    players.some((name) => people.includes(name));
  const ofPeople = clips.filter(hasPerson);
  /** Whether something that judges can see sets the clips of people apart from all the others. */
  const tells = (sign: 'map' | 'hasBystanders'): boolean => {
    const ofBots = new Set(clips.filter((clip) => !hasPerson(clip)).map((clip) => clip[sign]));
    return (
      ofBots.size > 0 && ofPeople.length > 0 && ofPeople.every((clip) => !ofBots.has(clip[sign]))
    );
  };
  return [
    most > least &&
      `Players do not appear equally often: ${withCount(most)}, but ${withCount(least)}.`,
    lopsided.length > 0 && `The camera favours one side of ${names(lopsided)}.`,
    odd.length > 0 &&
      `With an odd number of clips, the camera cannot follow ${names(odd)} in exactly half.`,
    ofPeople.length === 0 &&
      'No clip has a person in it, so there is no human score to compare the bots with.',
    tells('map') && 'People appear only on maps where no two bots do, which could give them away.',
    tells('hasBystanders') &&
      `Only the clips ${ofPeople[0]?.hasBystanders ? 'with' : 'without'} a person have bystanders, which could give people away.`,
    named.length > 0 && `Judges see the title, and it names ${names(named)}.`,
  ].filter((warning) => warning !== false);
}

const wordsOf = (text: string): string =>
  ` ${text
    .toLowerCase()
    .replaceAll(/[\s,.:;!?()"']+/g, ' ')
    .trim()} `;
