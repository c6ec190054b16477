import { chooseChampion, mostChampionEpisodes } from './champion';
import { reportingSeeds } from './faults';
import { chooseFront, mostFrontEpisodes } from './front/choice';
import { advanceFront } from './front/selection';
import type { Individual } from './individual';
import { presetNamed } from './problem';
import type { Champion, Generation, Play, Problem } from './search';
import type { PlayOn } from './suite';
import { chooseTunedChampion, mostEpisodesInPlayOff } from './tuning/play-off';
import { tunerNamed } from './tuning/problem';
import type { TuningProblem } from './tuning/tuner';

/** A run evolves trees, or tunes one tree's `param`s. */
export type RunProblem = Problem | TuningProblem;

/** A preset or a tuner, set to its problem. Whatever runs it need not know which. */
export interface Strategy {
  /** How many files the run was given. */
  readonly files: number;
  mostEpisodesIn(generation: number): number;
  /** The most that all the generations play, and the most that choosing and scoring the champion does. */
  mostEpisodes(): { readonly search: number; readonly champion: number };
  rank(individuals: readonly Individual[]): number[];
  advance(previous: Generation | undefined, play: Play): Promise<Generation>;
  chooseChampion(last: Generation, playOn: PlayOn): Promise<Champion>;
}

export function strategyFor(problem: RunProblem): Strategy {
  const { settings } = problem;
  const checked = (previous: Generation | undefined, play: Play): Play =>
    previous ? play : reportingSeeds(problem, play);
  if ('trees' in problem) {
    const tuner = tunerNamed(settings.preset);
    const cost = tuner.episodesPerGeneration(settings.population, settings.search);
    return {
      files: 1,
      mostEpisodesIn: () => cost,
      mostEpisodes: () => ({
        search: settings.generations * cost,
        champion: mostEpisodesInPlayOff(problem),
      }),
      rank: (individuals) => tuner.rank(problem, individuals),
      advance: (previous, play) => tuner.advance(problem, previous, checked(previous, play)),
      chooseChampion: (last, playOn) =>
        counting(playOn, (counted) => chooseTunedChampion(problem, last, counted)),
    };
  }
  const preset = presetNamed(settings.preset);
  const { advance, choose, mostToChoose } = settings.objectives
    ? { advance: advanceFront, choose: chooseFront, mostToChoose: mostFrontEpisodes }
    : {
        advance: preset.advance.bind(preset),
        choose: chooseChampion,
        mostToChoose: mostChampionEpisodes,
      };
  return {
    files: Math.max(0, ...problem.seedTeams.map(({ file }) => file + 1)),
    mostEpisodesIn: (generation) => preset.mostEpisodesIn(settings, generation),
    mostEpisodes: () => ({
      search: Math.min(
        settings.budget ?? Infinity,
        settings.generations * preset.episodesPerGeneration(settings.population, settings.search),
      ),
      champion: mostToChoose(problem),
    }),
    rank: (individuals) => preset.rank(problem, individuals),
    advance: (previous, play) => advance(problem, previous, checked(previous, play)),
    chooseChampion: (last, playOn) => counting(playOn, (counted) => choose(problem, last, counted)),
  };
}

/** The champion that `choose` gives, with the number of episodes that it took. */
async function counting(
  playOn: PlayOn,
  choose: (playOn: PlayOn) => Promise<Champion>,
): Promise<Champion> {
  let episodes = 0;
  const champion = await choose(async (scenario, trials) => {
    const tables = await playOn(scenario, trials);
    for (const { turns } of tables) episodes += turns.length;
    return tables;
  });
  return { ...champion, episodes };
}
