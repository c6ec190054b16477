import { ChartScatter } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';

import type { Interval } from '#core/analysis/interval';
import { quantityText, spanText } from '#core/analysis/quantities';
import { required } from '#core/errors';
import { NODES, type Objective, objectivesOf } from '#core/evolution/front/objectives';
import { counted } from '#core/wording';
import type { FrontRecord } from '#main/archive/records';

import { archivedTreeOf, openArchivedTree } from '../../state/archived-trees';
import { isActive, type Run, type RunListing, useRun } from '../../state/runs';
import { archivedWorld } from '../../state/worlds';
import { Select } from '../../ui/Field';
import { Empty } from '../../ui/notices';
import { attempt } from '../../ui/toasts';
import { useSize } from '../../ui/useSize';
import { type Axis, PointPlot } from '../charts/PointPlot';
import { TreeActions, TreeText } from './archived-tree';
import { StaleBadge } from './RunHeader';
import './front.css';

/** In pixels, the least in which the header has room for a button's label. */
const ROOMY = 560;

/** The trees of a run that no other beats in all of its objectives. */
export function Front({ run }: { readonly run: RunListing }): ReactNode {
  const { data, error } = useRun(run);
  const front = data?.champion?.front;
  if (data && front?.length) return <FrontView run={data} isStale={run.stale} front={front} />;
  const advice = front
    ? 'Every tree that could have been on it stopped with an error.'
    : isActive(run)
      ? 'When the last generation is done, its best trade-offs are tested again and plotted here.'
      : 'The run stopped before one was chosen. Resume it to get one.';
  return (
    <div className="pane">
      {(error ?? data) && (
        <Empty icon={ChartScatter} title="No front yet" advice={error?.message ?? advice} />
      )}
    </div>
  );
}

function scoreOf({ nodes, intervals }: FrontRecord, { key }: Objective): Interval {
  return key === NODES.key ? { mean: nodes, low: nodes, high: nodes } : required(intervals[key]);
}

function axisOf({ key, kind, label, better }: Objective): Axis {
  return {
    label: `${label} (${better} is better)`,
    kind: key === NODES.key ? 'count' : kind === 'outcome' ? 'rate' : 'number',
  };
}

interface FrontViewProps {
  readonly run: Run;
  readonly isStale: boolean;
  readonly front: readonly FrontRecord[];
}

function FrontView({ run, isStale, front }: FrontViewProps): ReactNode {
  const element = useRef<HTMLElement>(null);
  const { width } = useSize(element);
  const world = archivedWorld(run);
  const objectives = objectivesOf({ world, better: run.better }, run.settings.objectives);
  const measured = objectives.filter(({ key }) => key !== NODES.key);
  const size = objectives.find(({ key }) => key === NODES.key);
  const [axes, setAxes] = useState({ x: size ?? measured[1], y: required(measured[0]) });
  const { x = { ...NODES, better: 'lower' }, y } = axes;

  const champion = front.find(({ text }) => text === run.champion?.text);
  const [slot, mark] = useState<number>();
  const memberIn = (wanted?: number): FrontRecord =>
    front.find((each) => each.slot === wanted) ?? champion ?? required(front[0]);
  const member = memberIn(slot);
  const points = front
    .map((each) => ({
      key: each.slot,
      x: scoreOf(each, x),
      y: scoreOf(each, y),
      text: [
        counted(each.nodes, 'node'),
        ...measured.map((it) => `${it.label} ${quantityText(it, scoreOf(each, it).mean)}`),
      ].join(', '),
    }))
    .toSorted((a, b) => a.x.mean - b.x.mean);
  const axisSelect = (axis: 'x' | 'y', label: string): ReactNode => (
    <Select
      label={label}
      inline
      options={objectives.map((each) => [each.key, each.label])}
      value={{ x, y }[axis].key}
      onChange={(key) => setAxes({ ...axes, [axis]: objectives.find((each) => each.key === key) })}
    />
  );

  return (
    <section ref={element} className="pane archived-tree front" aria-label="Front">
      <header className="pane-header">
        <ChartScatter className="soft" />
        <h2>Front</h2>
        {isStale && <StaleBadge />}
        <span className="grow faint ellipsis">
          {counted(front.length, 'tree')}
          {width >= ROOMY &&
            `, on ${counted(member.summary.episodes, 'fresh episode')}. Click one to open it.`}
        </span>
        <TreeActions
          archived={archivedTreeOf(run, member.text, member)}
          labels={width > 0 && width < ROOMY ? 'none' : 'first'}
        />
      </header>
      <div className="front-body grow">
        <div className="column">
          {objectives.length > 2 && (
            <div className="row front-axes">
              {axisSelect('y', 'Plot')}
              {axisSelect('x', 'against')}
            </div>
          )}
          <PointPlot
            label="Trees of the front"
            x={axisOf(x)}
            y={axisOf(y)}
            points={points}
            // With more objectives, the order along one axis is not a path along the front.
            isJoined={objectives.length === 2}
            marked={member.slot}
            onMark={mark}
            onOpen={(key) =>
              attempt(() =>
                openArchivedTree(archivedTreeOf(run, memberIn(key).text, memberIn(key))),
              )
            }
          />
        </div>
        <div className="column front-member">
          <p className="figure" role="group" aria-label="Scores of the tree">
            <span>
              <strong>{counted(member.nodes, 'node')}</strong>{' '}
              {member === champion && <span className="badge good">Champion</span>}
            </span>
            {measured.map((each) => (
              <span key={each.key}>
                {each.label} <strong>{quantityText(each, scoreOf(member, each).mean)}</strong>{' '}
                <span className="faint">({spanText(each, scoreOf(member, each))})</span>
              </span>
            ))}
          </p>
          <TreeText text={member.text} vocabulary={world.vocabulary} />
        </div>
      </div>
    </section>
  );
}
