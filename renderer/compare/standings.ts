import { useMemo } from 'react';

import { type Comparison, compareScores } from '#core/analysis/paired';
import type { Scenario } from '#core/worlds/world';

import { usePreferences } from '../shell/preferences';
import { useChoice } from '../shell/world-choices';
import { playable, whyUnplayable } from '../testing/playable';
import { sameEpisodes, sameRequest } from '../testing/store';
import { type Contender, useContenders } from './contenders';
import { type Result, useScoring } from './scoring';

/** A contender, and how it stands. */
export interface Standing {
  readonly contender: Contender;
  readonly place: number;
  readonly result?: Result;
  /** Against the first contender, if both have played the same episodes. */
  readonly comparison?: Comparison;
  /** It has no result for the present text and settings. */
  readonly stale: boolean;
  readonly running: boolean;
  /** Why it cannot be scored. */
  readonly fault?: string;
}

export interface Scored extends Standing {
  readonly result: Result;
}

export function useStandings({ json: scenario, world }: Scenario): Standing[] {
  const contenders = useContenders();
  const scoring = useScoring();
  const episodes = useChoice(world, 'episodes');
  const { seed } = usePreferences();
  return useMemo(() => {
    const first = contenders[0] && scoring[contenders[0].id]?.result;
    return contenders.map((contender, place) => {
      const { result, running, error } = scoring[contender.id] ?? {};
      const program = playable(contender.parsed)?.text;
      const wanted = program === undefined ? undefined : { program, scenario, episodes, seed };
      const stale = !result || !sameRequest(result.request, wanted);
      const isPaired = place > 0 && first && result && sameEpisodes(first.request, result.request);
      return {
        contender,
        place,
        result,
        comparison: isPaired
          ? compareScores(result.scenario, result.scores, first.scores)
          : undefined,
        stale,
        running: running !== undefined,
        fault: whyUnplayable(contender.parsed) ?? (stale ? error : undefined),
      };
    });
  }, [contenders, scoring, scenario, episodes, seed]);
}

/** Those that can be shown together: they have played the same episodes, the present ones if any has. */
export function onSameEpisodes(standings: readonly Standing[]): Scored[] {
  const scored = standings.filter((standing): standing is Scored => standing.result !== undefined);
  const model = scored.find(({ stale }) => !stale) ?? scored[0];
  return scored.filter(({ result }) => model && sameEpisodes(model.result.request, result.request));
}
