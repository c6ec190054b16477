import type { TreeResults } from '#core/analysis/episode-rows';
import { episodeSeeds } from '#core/analysis/episodes';

import type { Test } from '../../evaluation/test';
import { save } from './output';

/** Saves every episode's results, in the format that the file's name asks for. */
export async function saveResults(
  out: string,
  { scenario, seed, episodes }: Omit<Test, 'program'>,
  results: readonly TreeResults[],
): Promise<void> {
  const { resultsText } = await import('../../service/results-file');
  save(
    out,
    resultsText(
      /\.csv$/i.test(out) ? 'csv' : 'json',
      scenario,
      episodeSeeds(seed, episodes),
      results,
    ),
  );
}
