import { quantityText, spanText } from '#core/analysis/quantities';
import { required } from '#core/errors';
import { NODES, objectivesOf } from '#core/evolution/front/objectives';
import { counted, listed } from '#core/wording';
import { storedWorld } from '#core/worlds/registry';

import type { FrontRecord, RunRecord } from '../../archive/records';
import { alignedRight, formatTable, summaryJson } from '../io/report';

function nameOf({ id }: RunRecord, { generation, slot }: FrontRecord): string {
  return `run:${id}/${generation}/${slot}`;
}

/** The keys that a run's JSON has if it has a front. */
export function frontJson(run: RunRecord): object | undefined {
  const front = run.champion?.front;
  return (
    front && {
      objectives: run.settings.objectives,
      front: front.map((member) => ({
        tree: nameOf(run, member),
        text: member.text,
        nodes: member.nodes,
        ...summaryJson(member.summary),
        scenario: run.scenarioName,
        better: run.better,
        intervals: member.intervals,
      })),
    }
  );
}

/** Paragraphs on a run's front, if it has one. */
export function formatFront(run: RunRecord): string[] {
  const { front = [], text: championText } = required(run.champion);
  const [first] = front;
  if (!first) return [];
  const scoring = { world: storedWorld(run), better: run.better };
  const objectives = objectivesOf(scoring, run.settings.objectives);
  const measured = objectives.filter(({ key }) => key !== NODES.key);
  const rows = alignedRight([
    ['Tree', NODES.label, ...measured.flatMap(({ label }) => [label, '95% interval']), ''],
    ...front.map((member) => [
      nameOf(run, member),
      String(member.nodes),
      ...measured.flatMap((objective) => {
        const interval = required(member.intervals[objective.key]);
        return [quantityText(objective, interval.mean), spanText(objective, interval)];
      }),
      member.text === championText ? 'champion' : '',
    ]),
  ]);
  const aims = listed(objectives.map(({ key, better }) => `${better} ${key}`));
  const proof = counted(first.summary.episodes, 'fresh episode');
  return [
    `The front for ${aims} has ${counted(front.length, 'tree')}. On ${proof}:`,
    formatTable(rows),
    `To print one: espalier fmt ${nameOf(run, first)}`,
  ];
}
