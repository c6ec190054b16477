import { groupBy } from '../../collections';
import { required } from '../../errors';
import type { Random } from '../../random';
import { teamText } from '../census';
import { hasFaulted, type Individual } from '../individual';
import type { Problem } from '../search';
import { nichesIn } from './clusters';
import { firstOfTheirKind, scoreAlike } from './likeness';
import { Ranker } from './ranker';
import { valuesOf } from './settings';

/** The slots of the seeds themselves, which live on to the end of the play-off. */
export function seedSlots({ seedTeams }: Problem, individuals: readonly Individual[]): number[] {
  const texts = individuals.map(({ trees }) => teamText(trees));
  const slots = seedTeams.map(({ trees }) => texts.indexOf(teamText(trees)));
  return [...new Set(slots)].filter((slot) => slot >= 0);
}

/** Those of a generation that live on, and how a parent is drawn from among them. */
export class Elites {
  readonly slots: readonly number[];
  private readonly leaders: readonly number[];
  private readonly niches: readonly (readonly number[])[];
  private readonly leaderShare: number;

  constructor(problem: Problem, individuals: readonly Individual[], room: number, leaning: number) {
    const { nicheSize, leaders, leaderShare } = valuesOf(problem.settings.search);
    const all = new Ranker(problem, individuals).ranking();
    // Trees that stop with an error have no measures, and would have a niche to themselves.
    const sound = all.filter((slot) => !hasFaulted(required(individuals[slot])));
    const ranking = sound.length > 0 ? sound : all;
    const nicheAt = nichesIn(problem, individuals, () => ranking);
    const niches = [...groupBy(ranking, (slot) => nicheAt[slot]).values()];
    const byRank = Array.from({ length: nicheSize }, (_, rank) =>
      niches.flatMap((niche) => niche[rank] ?? []),
    );
    // At least half of a generation is new, however small the population.
    const most = Math.min(room, Math.ceil(problem.settings.population / 2));
    const distinct = firstOfTheirKind(ranking, scoreAlike(individuals));
    const leading = distinct.slice(0, Math.min(leaders, Math.ceil(most / 4)));
    const seeds = seedSlots(problem, individuals);
    const kept = new Set(
      [...new Set([...leading.slice(0, 1), ...seeds, ...leading, ...byRank.flat()])].slice(
        0,
        Math.min(room, most + seeds.length),
      ),
    );
    this.slots = [...kept];
    this.leaders = leading.filter((slot) => kept.has(slot));
    this.niches = niches
      .map((niche) => niche.filter((slot) => kept.has(slot)))
      .filter(({ length }) => length > 0);
    this.leaderShare = leaderShare * leaning;
  }

  /** Both lists are in order of standing, and the best of a few draws is taken. */
  pick(random: Random): number {
    const favoured = <T>(items: readonly T[], draws: number): T =>
      required(items[Math.min(...Array.from({ length: draws }, () => random.below(items.length)))]);
    return random.chance(this.leaderShare)
      ? favoured(this.leaders, 3)
      : random.pick(favoured(this.niches, 2));
  }
}
