import { episodeSeeds, scoresOf } from '../analysis/episodes';
import { compareScores } from '../analysis/paired';
import { summarise } from '../analysis/summary';
import { required } from '../errors';
import { deriveSeed } from '../random';
import type { EpisodeTable, Scenario } from '../worlds/world';
import { teamText } from './census';
import {
  challenge,
  type Contest,
  mostEpisodesInChallenge,
  mostEpisodesInRace,
  race,
} from './contest';
import { hasLiveHole } from './points';
import { presetNamed } from './problem';
import {
  type AgainstSeed,
  type Champion,
  type Generation,
  type Play,
  type Problem,
  STREAM,
  type Trial,
} from './search';
import { isBinding } from './seeded-candidates';
import type { SeedTeam } from './seeding';
import { type PlayOn, trainingPlay } from './suite';
import { programOf } from './teams';
import { testUnseen, unseenEpisodes } from './unseen';

/** The seed of the episodes that a champion is reported on. */
export function reportSeed(runSeed: number): number {
  return deriveSeed(runSeed, STREAM.report);
}

/**
 * The seeds that a champion must beat, which are all that can play as they are. A donor does not
 * count where another seed says what every tree must keep, since it keeps none of that.
 */
function incumbentsOf({ seedTeams }: Problem): SeedTeam[] {
  const isBound = seedTeams.some(isBinding);
  return seedTeams.filter(
    ({ trees, use }) => !trees.some(hasLiveHole) && !(isBound && use === 'donor'),
  );
}

export function mostChampionEpisodes(problem: Problem): number {
  const { scenario, settings, testOn } = problem;
  const seeds = incumbentsOf(problem).length;
  const againstSeeds =
    mostEpisodesInRace(scenario, seeds) +
    mostEpisodesInChallenge(scenario) +
    settings.championEpisodes;
  return (
    presetNamed(settings.preset).mostEpisodesToChoose(problem) +
    (seeds > 0 ? againstSeeds : 0) +
    (1 + testOn.length) * settings.championEpisodes +
    unseenEpisodes(problem)
  );
}

/** The best of the run's seeds, and whether it stays because the preset's choice is no better. */
async function defend(
  problem: Problem,
  last: Generation,
  slot: number,
  play: Play,
): Promise<{ seed: SeedTeam; isKept: boolean } | undefined> {
  const { scenario, settings } = problem;
  const contestOn = (stream: number): Contest => ({
    scenario,
    play,
    seed: deriveSeed(settings.seed, stream, last.index),
  });
  const seeds = incumbentsOf(problem);
  const programs = seeds.map(({ trees }) => programOf(problem, trees));
  const [best] = await race(contestOn(STREAM.seedRace), programs);
  if (best === undefined) return undefined;
  const [seed, { trees }] = [required(seeds[best]), required(last.individuals[slot])];
  const isBeaten =
    teamText(trees) !== teamText(seed.trees) &&
    (await challenge(
      contestOn(STREAM.challenge),
      programOf(problem, trees),
      required(programs[best]),
    ));
  return { seed, isKept: !isBeaten };
}

/**
 * Has the preset choose its champion, unless a slot is `chosen`. That must then prove better than the best seed. Whichever
 * stays is scored on episodes that played no part in any of this.
 */
export async function chooseChampion(
  problem: Problem,
  last: Generation,
  playOn: PlayOn,
  chosen?: number,
): Promise<Champion> {
  const { scenario, settings } = problem;
  const [preset, play] = [presetNamed(settings.preset), trainingPlay(problem, playOn)];
  const slot = chosen ?? (await preset.choose(problem, last, play));
  const defence = await defend(problem, last, slot, play);

  const seeds = episodeSeeds(reportSeed(settings.seed), settings.championEpisodes);
  const teams = [required(last.individuals[slot]), ...(defence ? [defence.seed] : [])];
  const trials = teams
    .slice(defence?.isKept ? 1 : 0)
    .map(({ trees }) => ({ program: programOf(problem, trees), seeds }));
  const tables = await play(trials);
  // An error that is rare enough to show only now still rules a tree out.
  const winner = Math.max(
    0,
    tables.findIndex(({ fault }) => fault === undefined),
  );
  const [own, rival] = [required(tables[winner]), required(tables.at(-1))];
  const kept = winner === tables.length - 1 ? defence?.seed : undefined;
  const place = kept ? preset.placeOf(problem, kept, last) : { slot };
  return {
    ...(place ?? { slot }),
    summary: summarise(scenario, own),
    tests: await testElsewhere(problem, required(trials[winner]), playOn),
    unseen: await testUnseen(problem, required(trials[winner]), playOn),
    ...(defence && {
      seed: {
        file: defence.seed.file,
        isKept: kept !== undefined,
        isIndividual: place !== undefined,
        ...scoredAgainst(scenario, own, rival),
      },
    }),
  };
}

/** A seed's score, and how a champion did against it on the same episodes. */
export function scoredAgainst(
  scenario: Scenario,
  champion: EpisodeTable,
  seed: EpisodeTable,
): Pick<AgainstSeed, 'summary' | 'comparison'> {
  return {
    summary: summarise(scenario, seed),
    comparison: compareScores(scenario, scoresOf(scenario, champion), scoresOf(scenario, seed)),
  };
}

/** Scores a champion's trial on each of the scenarios that were kept out of its training. */
export function testElsewhere(
  { testOn }: Pick<Problem, 'testOn'>,
  trial: Trial,
  playOn: PlayOn,
): Promise<Champion['tests']> {
  return Promise.all(
    testOn.map(async (test) => {
      const [table] = await playOn(test, [trial]);
      return { scenario: test.name, summary: summarise(test, required(table)) };
    }),
  );
}
