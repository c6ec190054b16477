import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { CircleAlert, PencilRuler } from 'lucide-react';
import type { ReactNode } from 'react';

import { counted } from '#core/wording';
import { worldNamed } from '#core/worlds/registry';

import { CompareButton } from '../compare/CompareButton';
import { type Outputs, service } from '../connection/service';
import type { RunListing } from '../runs/queries';
import { openInEditor } from '../runs/store';
import { TreeText } from '../runs/TreeText';
import { Outcomes } from '../testing/ScoreView';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { fitnessText } from '../ui/figures';
import { attempt } from '../ui/toasts';

type IndividualRecord = Outputs['runs']['individual'];
type Parent = IndividualRecord['parents'][number];

const ORIGINS: Readonly<Record<IndividualRecord['operator'], string>> = {
  seed: 'A hand-made tree that the run started from.',
  random: 'Generated at random.',
  elite: 'Kept as an elite:',
  crossover: 'Bred by crossover of:',
  mutation: 'Mutated from:',
  point: 'One function changed in:',
  constant: 'One number changed in:',
  wrap: 'A new node added to:',
  refine: 'A test or an argument refined in:',
  borrow: 'A node borrowed between:',
  hoist: 'Cut down from:',
  reorder: 'Reordered from:',
  copy: 'Copied, as breeding gave no valid child, from:',
};

function labelOf({ generation, slot }: IndividualRecord): string {
  return `gen-${generation}-slot-${slot}`;
}

export function openIndividual(individual: IndividualRecord): Promise<void> {
  return openInEditor(individual.run, labelOf(individual), individual.text);
}

interface IndividualProps {
  readonly run: RunListing;
  readonly id: number;
  readonly onParent: (parent: Parent) => void;
}

export function Individual({ run, id, onParent }: IndividualProps): ReactNode {
  const { data: individual, error } = useQuery({
    queryKey: ['individual', id],
    queryFn: () => service.runs.individual({ id }),
    placeholderData: keepPreviousData,
  });
  if (!individual) {
    return (
      <div className="pane">
        {error && <Empty icon={CircleAlert} title="It cannot be read" advice={error.message} />}
      </div>
    );
  }
  const { generation, slot, nodes, depth, fitness, episodes, measures, operator, parents, text } =
    individual;
  const world = worldNamed(run.world);
  return (
    <section className="pane specimen" aria-label="Individual">
      <header className="pane-header">
        <h2 className="grow ellipsis figure">
          Generation {generation}, slot {slot}
        </h2>
        <CompareButton runId={individual.run} label={labelOf(individual)} text={text} />
        <Button
          look="primary"
          icon={PencilRuler}
          label="Open in editor"
          onClick={() => attempt(() => openIndividual(individual))}
        />
      </header>
      <div className="specimen-body">
        <div className="specimen-facts">
          <div className="score figure">
            <div>
              <h3 className="soft">Fitness during the search</h3>
              <output className="score-fitness" aria-label="Fitness">
                {fitnessText(fitness)}
              </output>
              <p className="faint">
                {counted(episodes, 'episode')} · {counted(nodes, 'node')} · depth {depth}
              </p>
            </div>
            <Outcomes world={world} measures={measures} />
          </div>
          <div className="row parents">
            <span className="soft">{ORIGINS[operator]}</span>
            {[...new Map(parents.map((parent) => [parent.id, parent])).values()].map((parent) => (
              <Button
                key={parent.id}
                label={`Slot ${parent.slot} · ${fitnessText(parent.fitness)}`}
                hint={`Go to this parent, in generation ${parent.generation}`}
                onClick={() => onParent(parent)}
              />
            ))}
          </div>
        </div>
        <TreeText text={text} vocabulary={world.vocabulary} />
      </div>
    </section>
  );
}
