import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';

import { formOf, leaderText, rematchSeed } from '#core/analysis/round-robin';
import type { Scenario } from '#core/worlds/world';

import { service } from '../../connection/service';
import type { Entrant, Fixture } from './league';

interface LeaderProps {
  readonly scenario: Scenario;
  readonly leader: Entrant;
  /** Its own, all played. */
  readonly fixtures: readonly Fixture[];
  readonly seed: number;
}

/** The first of the standings, scored again on episodes that had no part in putting it there. */
export function Leader({ scenario, leader, fixtures, seed }: LeaderProps): ReactNode {
  const tests = fixtures.map((fixture) => ({
    program: leader.text,
    scenario: fixture.scenario.json,
    episodes: fixture.result?.episodes.length ?? 0,
    seed: rematchSeed(seed),
  }));
  const { data: results, error } = useQuery({
    queryKey: ['rematch', tests],
    queryFn: ({ signal }) =>
      Promise.all(tests.map((test) => service.evaluation.test(test, { signal }))),
    staleTime: Infinity,
  });
  const waiting = error?.message ?? `Scoring ${leader.name} again on fresh episodes…`;
  return (
    <p className={error ? 'danger' : 'soft'}>
      {results ? leaderText(scenario, leader.name, formOf(scenario, results)) : waiting}
    </p>
  );
}
