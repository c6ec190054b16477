import { sum } from '#core/analysis/moments';
import { required } from '#core/errors';
import type { RunSettings } from '#core/evolution/search';
import { strategyFor } from '#core/evolution/strategy';
import { groupName, type Levels } from '#core/experiments/file';
import { placeOf } from '#core/worlds/world';

import { fingerprintOf, pose, type PosedRun } from './enrolment';
import type { Plan } from './plan';
import { versionWarnings } from './record';

export interface OutlinedGroup {
  readonly name: string;
  readonly levels: Levels;
  readonly scenario: string;
  /** Those of its first run, with every default filled in. */
  readonly settings: RunSettings;
}

/** What an experiment would run. */
export interface Outline {
  readonly name: string;
  readonly repeats: number;
  readonly groups: readonly OutlinedGroup[];
  /** The most that all its runs would play, with their champions' scoring. */
  readonly episodes: number;
  /** Sentences on what is accepted, but may not be what was meant. */
  readonly warnings: readonly string[];
}

/** It throws whatever would keep a group from running. */
export function outlineOf(plan: Plan): Outline {
  const { name, repeats } = plan;
  const firsts = pose({ ...plan, repeats: 1 }).map(([first]) => required(first));
  const groups = firsts.map(({ problem: { scenario, settings } }, place) => {
    const { levels } = required(plan.groups[place]);
    return { name: groupName(levels) || name, levels, scenario: placeOf(scenario), settings };
  });
  const costs = firsts.map(({ problem }) => strategyFor(problem).mostEpisodes());
  const warnings = [
    ...versionWarnings(plan),
    ...firsts.flatMap(({ problem }) => problem.warnings),
    ...twinWarnings(groups, firsts),
  ];
  return {
    name,
    repeats,
    groups,
    episodes: repeats * sum(costs.map(({ search, champion }) => search + champion)),
    warnings: [...new Set(warnings)],
  };
}

function twinWarnings(groups: readonly OutlinedGroup[], firsts: readonly PosedRun[]): string[] {
  const prints = firsts.map(fingerprintOf);
  return prints.flatMap((print, place) => {
    const [first, twin] = [groups[prints.indexOf(print)], groups[place]];
    return first === twin
      ? []
      : `The groups "${first?.name}" and "${twin?.name}" have the same settings, so their runs are the same.`;
  });
}
