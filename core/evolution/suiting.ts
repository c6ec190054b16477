import type { TypeName, Vocabulary } from '../language/vocabulary/vocabulary';
import { COMMON_FUNCTIONS } from '../language/vocabulary/builtins';
import type { Scenario, SearchHints } from '../worlds/world';
import type { FunctionSet } from './primitive-set';
import type { Preset } from './search';

/** A preset, with the defaults that it has in one world. */
export interface SuitedPreset extends Preset {
  /** The episodes that a run plans for when it is given no budget. */
  readonly usualBudget: number;
}

interface Training {
  readonly scenario: Scenario;
  readonly alsoTrainOn: readonly unknown[];
}

/** The share of a run's episodes that score its champion, and the fewest that do. */
const CHAMPION_SHARE = 0.01;
const FEWEST_FOR_CHAMPION = 100;

/** Where scenarios take turns, the seed at least decides which is played. */
export function hintsOf({ scenario: { hints }, alsoTrainOn }: Training): SearchHints | undefined {
  return hints && alsoTrainOn.length > 0 ? { ...hints, ignoresSeed: false } : hints;
}

/** Only a user's world has hints. In one of ours, a preset is as it stands. */
export function suited(preset: Preset, training: Training, isSeeded = false): SuitedPreset {
  const hints = hintsOf(training);
  if (!hints) return { ...preset, usualBudget: Infinity };
  const { defaults } = preset;
  const { search = {}, generations = defaults.generations } = preset.suitedTo?.(hints) ?? {};
  const settings = Object.entries(preset.searchSettings).map(
    ([key, setting]) => [key, { ...setting, initial: search[key] ?? setting.initial }] as const,
  );
  const affordable = hints.ignoresSeed ? 0 : Math.round(CHAMPION_SHARE * hints.episodes);
  return {
    ...preset,
    searchSettings: Object.fromEntries(settings),
    usualBudget: hints.episodes,
    defaults: {
      ...defaults,
      generations,
      functions: functionsFor(training.scenario.world.vocabulary, isSeeded),
      championEpisodes: Math.min(
        defaults.championEpisodes,
        Math.max(FEWEST_FOR_CHAMPION, affordable),
      ),
    },
  };
}

/**
 * Only `tasks` can use a world's own. It also suits a world that is seen mostly through conditions: those
 * tell so little that a tree must remember what it was doing, and look again between its steps. A run
 * from action trees keeps to their kind.
 */
function functionsFor({ functions }: Vocabulary, isSeeded: boolean): FunctionSet {
  const own = functions.filter((fn) => !COMMON_FUNCTIONS.includes(fn));
  const count = (wanted: TypeName): number => own.filter(({ type }) => type === wanted).length;
  const needsMemory = !isSeeded && count('condition') >= count('number');
  return count('task') > 0 || needsMemory ? 'tasks' : 'all';
}
