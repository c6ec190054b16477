import { History, Trophy } from 'lucide-react';
import { type ReactNode, useMemo, useRef, useState } from 'react';

import { simplifyDocument } from '#core/simplify/proposal';
import { counted } from '#core/wording';
import { parseTreeFile, worldNamed } from '#core/worlds/registry';
import type { World } from '#core/worlds/world';
import type { ChampionRecord } from '#main/archive/records';

import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { useSize } from '../ui/useSize';
import { ChampionScore } from './ChampionScore';
import { isActive, type Run, type RunListing, useRun } from './queries';
import { SeedOutcome } from './SeedOutcome';
import { specimenOf } from './specimen';
import { SpecimenActions } from './SpecimenActions';
import { TreeText } from './TreeText';

/** In pixels, the least in which the header has room for its buttons' labels. */
const ROOMY = 660;

/** A run's champion, with its score on seeds that selection never saw. */
export function Champion({ run }: { readonly run: RunListing }): ReactNode {
  const { data, error } = useRun(run);
  if (data?.champion) return <Crowned run={data} champion={data.champion} />;
  const advice = isActive(run)
    ? 'When the last generation is done, its best are tested again and one is chosen.'
    : 'The run stopped before one was chosen. Resume it to get one.';
  return (
    <div className="pane">
      {(error ?? (data && run.status !== 'finished')) && (
        <Empty icon={Trophy} title="No champion yet" advice={error?.message ?? advice} />
      )}
    </div>
  );
}

interface CrownedProps {
  readonly run: Run;
  readonly champion: ChampionRecord;
}

function Crowned({ run, champion }: CrownedProps): ReactNode {
  const element = useRef<HTMLElement>(null);
  const { width } = useSize(element);
  return (
    <section ref={element} className="pane specimen champion" aria-label="Champion">
      <header className="pane-header">
        <Trophy className="soft" />
        <h2 className="grow">Champion</h2>
        <SpecimenActions
          specimen={specimenOf(run, champion.text)}
          labels={width > 0 && width < ROOMY ? 'none' : 'all'}
        />
      </header>
      {run.status !== 'finished' && run.championAfter !== null && (
        <p className="banner">
          <History /> It was chosen after {counted(run.championAfter, 'generation')}, and stands
          until the run reaches its new end.
        </p>
      )}
      <SeedOutcome run={run} />
      <div className="champion-body grow scroll">
        <ChampionScore run={run} champion={champion} />
        <ChampionTree world={worldNamed(run.world)} champion={champion} />
      </div>
    </section>
  );
}

function ChampionTree({
  world,
  champion: { text, nodes },
}: {
  readonly world: World;
  readonly champion: ChampionRecord;
}): ReactNode {
  const [isSimplified, setSimplified] = useState(false);
  const simplified = useMemo(
    () => (isSimplified ? simplifyDocument(parseTreeFile({ file: 'champion', text })) : undefined),
    [isSimplified, text],
  );
  const size =
    simplified?.steps.length === 0
      ? 'Nothing to simplify'
      : counted(simplified?.nodes.after ?? nodes, 'node');
  return (
    <div className="champion-tree column">
      <div className="row">
        <Button
          look="quiet"
          label="As evolved"
          aria-pressed={!isSimplified}
          onClick={() => setSimplified(false)}
        />
        <Button
          look="quiet"
          label="Simplified"
          hint="A form that plays the same episodes"
          aria-pressed={isSimplified}
          onClick={() => setSimplified(true)}
        />
        <span className="grow" />
        <span className="faint ellipsis">{size}</span>
      </div>
      <TreeText text={simplified?.text ?? text} vocabulary={world.vocabulary} />
    </div>
  );
}
