import { useQuery } from '@tanstack/react-query';
import { LocateFixed } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';

import { required } from '#core/errors';
import { counted, grouped, listed } from '#core/wording';
import type { World } from '#core/worlds/world';

import { type Outputs, service } from '../../connection/service';
import { DiffBadges, DiffList } from '../../panes/diff/DiffList';
import type { TreeSource } from '../../state/jobs/jobs';
import { useJob } from '../../state/jobs/run';
import { IconButton } from '../../ui/Button';
import { Select } from '../../ui/Field';
import { fitnessText } from '../../ui/figures';
import { Failure, FaultBanner, Working } from '../../ui/notices';
import { Split } from '../../ui/Split';
import { VirtualList } from '../../ui/VirtualList';
import { useIndividual } from './queries';
import { choose } from './store';

type Line = Outputs['browsing']['lineage'];
type Step = Line['steps'][number];

const ORIGINS: Readonly<Record<Step['operator'], string>> = {
  seed: 'Seed',
  random: 'Made at random',
  elite: 'Kept as an elite',
  copy: 'Copied',
  imported: 'Imported from ECJ',
  crossover: 'Crossover',
  mutation: 'Subtree replaced',
  point: 'Function changed',
  constant: 'Number changed',
  wrap: 'Node added',
  refine: 'Argument refined',
  borrow: 'Node borrowed',
  hoist: 'Cut down',
  reorder: 'Reordered',
  guard: 'Guard added',
  mix: 'Action mixed in',
};

export function Lineage({
  world,
  run,
  individual,
}: {
  readonly world: World;
  readonly run: number;
  readonly individual: number;
}): ReactNode {
  const { data: line, error } = useQuery({
    queryKey: ['lineage', individual],
    queryFn: () => service.browsing.lineage({ id: individual }),
    staleTime: Infinity,
  });
  const [selected, setSelected] = useState(0);
  if (!line) return <Failure title="Its lineage cannot be read" error={error} />;
  const { steps, root } = line;
  const step = required(steps[selected]);
  const list = (
    <div className="pane">
      <p className="lineage-summary soft">{summaryOf(line)}</p>
      <div className="list-head lineage-row">
        <span>Generation</span>
        <span>Change</span>
        <span className="right">Fitness</span>
        <span className="right">Nodes</span>
      </div>
      <VirtualList
        label="Ancestors"
        count={steps.length}
        rowHeight={24}
        rowClass="lineage-row"
        selected={selected}
        onSelect={setSelected}
        onOpen={(index) => choose(run, required(steps[index]))}
        renderRow={(index) => <Ancestor step={required(steps[index])} root={root} />}
      />
    </div>
  );
  return (
    <Split
      id="lineage"
      isStacked
      panes={[
        { id: 'steps', size: '40%', content: list },
        {
          id: 'change',
          content: <Change key={step.id} world={world} run={run} step={step} root={root} />,
        },
      ]}
    />
  );
}

function summaryOf({ steps, root, donors }: Line): string {
  const first = steps.at(-1)?.operator;
  const changes = steps.length - Number(['seed', 'random', 'imported'].includes(first ?? ''));
  const unseeded = first === 'imported' ? 'a tree from ECJ' : 'a random tree';
  const start = root ? `the seed ${root.name}` : unseeded;
  const line =
    changes === 0 ? `It is ${start}, unchanged` : `${counted(changes, 'change')} from ${start}`;
  return `${line}${donors.length > 0 ? `, with subtrees of ${listed(donors)}` : ''}.`;
}

function Ancestor({ step, root }: { readonly step: Step; readonly root: Line['root'] }): ReactNode {
  const { generation, keptUntil, operator, fitness, episodes, nodes } = step;
  const kept = keptUntil - generation;
  return (
    <>
      <span
        className="soft"
        title={kept > 0 ? `Then kept for ${counted(kept, 'generation')}` : undefined}
      >
        {grouped(generation)}
        {kept > 0 && `–${grouped(keptUntil)}`}
      </span>
      <span className="ellipsis">
        {ORIGINS[operator]} {operator === 'seed' && root?.name}
      </span>
      <span className="right" title={`From ${counted(episodes, 'episode')}`}>
        {fitnessText(fitness)}
      </span>
      <span className="right">{grouped(nodes)}</span>
    </>
  );
}

function parentText({ slot, fitness }: Step['parents'][number]): string {
  return `slot ${grouped(slot)}, fitness ${fitnessText(fitness)}`;
}

/** How an ancestor differs from one of its parents or, where the line begins, from its seed. */
function Change({
  world,
  run,
  step,
  root,
}: {
  readonly world: World;
  readonly run: number;
  readonly step: Step;
  readonly root: Line['root'];
}): ReactNode {
  const parents = [...new Map(step.parents.map((parent) => [parent.id, parent])).values()];
  const [place, setPlace] = useState(0);
  const parent = parents[place];
  const [own, other] = [useIndividual(run, step), useIndividual(run, parent)];
  const error = own.error ?? other.error;
  const after = own.data?.text;
  const fromSeed = step.operator === 'seed' ? undefined : root?.program;
  const beginning = fromSeed ? `From ${root?.name}` : 'Where the line begins';
  const before = parent ? other.data?.text : (fromSeed ?? after);
  return (
    <div className="pane">
      <div className="lineage-tools row">
        {parents.length > 1 ? (
          <Select
            className="input grow"
            aria-label="Parent"
            options={parents.map((each, index) => [
              index,
              `From parent ${index + 1} of ${parents.length}: ${parentText(each)}`,
            ])}
            value={place}
            onChange={setPlace}
          />
        ) : (
          <span className="soft grow ellipsis">
            {parent ? `From its parent: ${parentText(parent)}` : beginning}
          </span>
        )}
        <IconButton
          icon={LocateFixed}
          label={parent ? 'Go to this parent' : 'Go to this ancestor'}
          onClick={() => choose(run, parent ?? step)}
        />
      </div>
      <Failure title="It cannot be read" error={error} />
      {before !== undefined && after !== undefined && (
        <TreeDiff world={world} before={before} after={after} />
      )}
    </div>
  );
}

/** The structural diff of two tree files. Where they are the same, it shows the whole tree. */
function TreeDiff({
  world,
  before,
  after,
}: {
  readonly world: World;
  readonly before: string;
  readonly after: string;
}): ReactNode {
  const [selected, setSelected] = useState<number>();
  const { name, version } = world;
  const request = useMemo(() => {
    const archived = (text: string): TreeSource => ({ text, world: { name, version } });
    // A seed has names that its descendants have written out, so they are alike only without any.
    const declarations = 'none' as const;
    return {
      before: archived(before),
      after: archived(after),
      declarations,
      folded: before !== after,
    };
  }, [name, version, before, after]);
  const { result, earlier, error } = useJob('diff', request);
  const { rows, counts } = result ?? earlier ?? {};
  // The list scrolls to a selection that moves, and in a bloated tree the change may be far down.
  useEffect(() => {
    const first = rows?.findIndex((row) => 'kind' in row && row.kind !== 'same') ?? -1;
    const frame = requestAnimationFrame(() => setSelected(first < 0 ? undefined : first));
    return () => cancelAnimationFrame(frame);
  }, [rows]);
  if (error !== undefined) return <FaultBanner message={error} />;
  if (!rows || !counts) return <Working title="Comparing…" />;
  return (
    <div className="structure column grow">
      {before !== after && (
        <output className="diff-counts row figure" aria-label="Changed nodes">
          <DiffBadges counts={counts} />
        </output>
      )}
      <DiffList rows={rows} selected={selected} onSelect={setSelected} />
    </div>
  );
}
