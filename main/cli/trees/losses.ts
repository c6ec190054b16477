import { episodeSeeds, listEpisodes } from '#core/analysis/episodes';
import { sum } from '#core/analysis/moments';
import { hasWins, lostEpisodes, regressionsIn } from '#core/analysis/regressions';
import { required } from '#core/errors';
import type { Program } from '#core/language/program/program';
import { patternText } from '#core/testing/patterns';
import { counted, grouped, shortened } from '#core/wording';
import type { EpisodeTable, Scenario } from '#core/worlds/world';

import type { Pool } from '../../evaluation/pool';
import type { Test } from '../../evaluation/test';
import { recorderOn } from '../../evaluation/testing';
import { formatTable } from '../io/report';

const EPISODES_LISTED = 3;

interface Played {
  readonly letter: string;
  readonly program: Program;
  readonly table: EpisodeTable;
}

/** The episodes in which a tree does worse than the first. It is plain JSON, and counts episodes from 1. */
interface Losses {
  readonly tree: string;
  readonly episodes: number;
  /** How many went the other way. */
  readonly gained: number;
  readonly groups: readonly {
    readonly before: string;
    readonly after: string;
    readonly episodes: readonly { readonly episode: number; readonly turn: number }[];
  }[];
}

export async function lossesOf(
  pool: Pool,
  { scenario, seed, episodes }: Omit<Test, 'program'>,
  [baseline, ...others]: readonly Played[],
): Promise<Losses[]> {
  const { program: before, table } = required(baseline);
  const seeds = episodeSeeds(seed, episodes);
  const old = listEpisodes(scenario, table, seeds);
  const losses: Losses[] = [];
  for (const other of others) {
    const now = listEpisodes(scenario, other.table, seeds);
    const lost = lostEpisodes(scenario, old, now);
    const regressions = await regressionsIn(
      recorderOn(pool),
      { scenario, before, after: other.program },
      seeds,
      lost,
    );
    const groups = regressions.map((group) => ({
      before: group.before ? patternText(group.before) : 'nothing',
      after: group.after ? patternText(group.after) : 'nothing',
      episodes: group.partings.map(({ episode, turn }) => ({ episode: episode + 1, turn })),
    }));
    losses.push({
      tree: other.letter,
      episodes: lost.length,
      gained: lostEpisodes(scenario, now, old).length,
      groups,
    });
  }
  return losses;
}

export function formatLosses(
  scenario: Scenario,
  { tree, episodes, gained, groups }: Losses,
): string {
  const change = hasWins(scenario) ? 'went from won to lost' : 'got worse';
  const traced = sum(groups.map((group) => group.episodes.length));
  const headline = `From A to ${tree}, ${counted(episodes, 'episode')} ${change}, and ${grouped(gained)} the other way.`;
  if (episodes === 0) return headline;
  const rows = groups.map(({ before, after, episodes: own }) => [
    grouped(own.length),
    shortened(before, 60),
    shortened(after, 60),
    own
      .slice(0, EPISODES_LISTED)
      .map(({ episode, turn }) => `${episode} (turn ${turn})`)
      .join(', '),
  ]);
  const table = formatTable([
    ['Episodes', 'Where A does', `${tree} first does`, 'Such as'],
    ...rows,
  ]);
  return `${headline}${traced < episodes ? ` These are the first ${grouped(traced)}.` : ''}\n${table}`;
}
