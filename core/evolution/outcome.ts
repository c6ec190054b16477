import { intervalText } from '../analysis/interval';
import { type Comparison, VERDICT_WORDS } from '../analysis/paired';
import type { Param } from '../language/program/program';
import { counted, decimalsFor } from '../wording';
import type { AgainstSeed, Champion, RunSettings } from './search';
import { areSame } from './tuning/genes';
import { lockedIn, obeys } from './tuning/locks';
import type { CheckedPick } from './tuning/play-off';

/** What the sentences here need to know of an archived run. */
interface Outcome {
  readonly settings: RunSettings;
  readonly seeds: readonly { readonly name: string }[];
  readonly champion: Pick<Champion, 'summary' | 'seed' | 'playOff'> | null;
}

function differenceText({ verdict, difference }: Comparison): string {
  if (verdict === 'identical') return VERDICT_WORDS.identical;
  return `${VERDICT_WORDS[verdict]}, a difference of ${intervalText(difference)}`;
}

function keptText({ settings: { tuning }, seeds }: Outcome, { file }: AgainstSeed): string {
  if (!tuning) return `Nothing better than the seed ${seeds[file]?.name} was found, so it is kept.`;
  return obeys(tuning.genes, lockedIn(tuning))
    ? 'Nothing better than the original was found, so its values are kept.'
    : 'Nothing with the locked values proved better than the original, so all its values are kept.';
}

/** What became of the run's best seed, or why its champion has no true score. There may be neither. */
export function seedOutcomeText(run: Outcome): string | undefined {
  const { summary: own, seed, playOff } = run.champion ?? {};
  if (own?.fault)
    return `The champion has the worst fitness, since it stops with an error. ${own.fault}`;
  if (seed?.isKept) return keptText(run, seed);
  const [comparison, summary] = [
    seed?.comparison ?? playOff?.comparison,
    seed?.summary ?? playOff?.original,
  ];
  if (!comparison || !summary) return undefined;
  const rival = playOff ? 'the original' : `the seed ${run.seeds[seed?.file ?? 0]?.name}`;
  if (summary.fault)
    return `The champion replaces ${rival}, which stops with an error. ${summary.fault}`;
  const figures = `${counted(summary.episodes, 'fresh episode')}: ${differenceText(comparison)}.`;
  return seed
    ? `The champion proved better than ${rival}. Again, on ${figures}`
    : `Against ${rival}, on ${figures}`;
}

/**
 * Whether values of a tuning run may be saved without a check of their own: the original's, or those
 * of a champion that has beaten it. A champion that was archived without that contest has not.
 */
export function areProven({ settings, champion }: Outcome, params: readonly Param[]): boolean {
  const winner = champion?.seed && champion.playOff?.rows[champion.playOff.winner];
  return [settings.tuning?.genes, winner?.params].some((each) => each && areSame(each, params));
}

export function pickOutcomeText(
  name: string,
  { isBetter, summary, comparison }: CheckedPick,
): string {
  const fitness = summary.fitness.toFixed(decimalsFor(summary.fitness));
  return (
    `${name} ${isBetter ? 'proved' : 'did not prove'} better than the original. On ` +
    `${counted(summary.episodes, 'further episode')} it scores ${fitness}: ${differenceText(comparison)}.`
  );
}
