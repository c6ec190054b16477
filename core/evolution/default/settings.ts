import {
  realSetting,
  resolveSearchValues,
  type SearchSetting,
  type SearchValues,
  wholeSetting,
} from '../search-settings';
import type { SearchHints } from '../../worlds/world';

const weight = (label: string, initial: number, what: string): SearchSetting =>
  realSetting(label, [initial, 0, 100], `The weight of ${what}.`);

export const DEFAULT_SETTINGS = {
  nicheSize: wholeSetting('Trees in a niche', [2, 1, 50], 'How many live on in each niche.'),
  leaders: wholeSetting(
    'Leaders',
    [6, 1, 1000],
    'How many of the best that are unlike each other live on, whatever their niche.',
  ),
  leaderShare: realSetting(
    'Share of leaders',
    [0.8, 0, 1],
    'How often a parent is a leader by the end of the run. Otherwise it comes from any niche.',
  ),
  firstEpisodes: wholeSetting(
    'First episodes',
    [3, 1, 1000],
    'What everyone plays in the first round of a race.',
  ),
  rounds: wholeSetting('Rounds', [6, 1, 8], 'Each is longer than the last, and takes fewer.'),
  narrowing: realSetting(
    'Narrowing',
    [3.3, 1, 10],
    'How many times fewer run in each round than in the last.',
  ),
  caution: realSetting(
    'Caution',
    [1.5, 0, 5],
    'How many standard errors count against a score when ranking, so that luck does not lead.',
  ),
  finalEpisodes: wholeSetting(
    'Play-off episodes',
    [1000, 1, 100_000],
    'The length of the last round that chooses the champion.',
  ),
  nodeLimit: wholeSetting(
    'Node limit',
    [35, 1, 10_000],
    'The most nodes in a tree, unless its parent had more.',
  ),
  sizePressure: realSetting(
    'Size pressure',
    [0.0005, 0, 0.1],
    "What each node of a tree costs, as a share of the scenario's range of fitness.",
  ),
  secondMove: realSetting(
    'Further moves',
    [0.2, 0, 0.9],
    'The chance that a child is changed once more.',
  ),
  crossover: weight('Crossover', 0.7, 'taking a subtree of the same type from another tree'),
  mutation: weight('Mutation', 2, 'replacing a subtree with a small new one'),
  point: weight('Point', 2.5, 'changing one function, and keeping its children'),
  constant: weight('Constant', 1.5, 'nudging a number'),
  wrap: weight('Wrap', 5.5, 'putting a new node above an action'),
  guard: weight('Guard', 3.5, 'making a small action wait for a new condition'),
  mix: weight('Mix', 4, 'trying a new action, by chance, ahead of a small one'),
  refine: weight('Refine', 1, 'putting a new node above a test or an argument'),
  borrow: weight(
    'Borrow',
    1,
    "putting another tree's node, with its other children, above a subtree",
  ),
  hoist: weight('Hoist', 1.5, 'replacing a subtree with a part of it, or dropping one from a list'),
  reorder: weight('Reorder', 1, 'swapping a node with the one below it, or moving one in a list'),
};

export type DefaultValues = SearchValues<keyof typeof DEFAULT_SETTINGS>;

/** The play-off is about seven times its last round, and so takes a few percent of a run. */
const FINAL_SHARE = 0.005;
const FEWEST_FINAL = 20;

/** In a user's world, a tree is mostly a few tests of numbers, and episodes may be dear. */
export function suitedTo({ episodes, ignoresSeed }: SearchHints): {
  search: Partial<DefaultValues>;
  generations: number;
} {
  const finalEpisodes = Math.min(
    DEFAULT_SETTINGS.finalEpisodes.initial,
    Math.max(FEWEST_FINAL, Math.round(FINAL_SHARE * episodes)),
  );
  const search = {
    nodeLimit: 30,
    finalEpisodes,
    rounds: 4,
    constant: 3,
    refine: 3,
    guard: 1.5,
    mix: 0,
  };
  // One episode then tells all, so the same time breeds more generations.
  if (ignoresSeed)
    return {
      search: { ...search, firstEpisodes: 1, rounds: 1, finalEpisodes: 1 },
      generations: 400,
    };
  return { search, generations: 100 };
}

export function valuesOf(search: SearchValues): DefaultValues {
  return resolveSearchValues(DEFAULT_SETTINGS, search);
}
