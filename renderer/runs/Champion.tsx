import { PencilRuler, Trophy } from 'lucide-react';
import type { ReactNode } from 'react';

import { counted } from '#core/wording';
import { worldNamed } from '#core/worlds/registry';

import { CompareButton } from '../compare/CompareButton';
import { ScoreView } from '../testing/ScoreView';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { attempt } from '../ui/toasts';
import { isActive, type RunListing, useRun } from './queries';
import { openInEditor } from './store';
import { TreeText } from './TreeText';

/** A run's champion, with its score on seeds that selection never saw. */
export function Champion({ run }: { readonly run: RunListing }): ReactNode {
  const { data, error } = useRun(run);
  const champion = data?.champion;
  if (!champion) {
    const advice = isActive(run)
      ? 'When the last generation is done, its best are tested again and one is chosen.'
      : 'The run ended before one was chosen.';
    return (
      <div className="pane">
        {(data ?? error) && (
          <Empty
            icon={Trophy}
            title={isActive(run) ? 'No champion yet' : 'No champion'}
            advice={error?.message ?? advice}
          />
        )}
      </div>
    );
  }
  const world = worldNamed(run.world);
  return (
    <section className="pane specimen" aria-label="Champion">
      <header className="pane-header">
        <Trophy className="soft" />
        <h2>Champion</h2>
        <span className="grow faint ellipsis">{counted(champion.nodes, 'node')}</span>
        <CompareButton runId={run.id} label="champion" text={champion.text} />
        <Button
          look="primary"
          icon={PencilRuler}
          label="Open in editor"
          onClick={() => attempt(() => openInEditor(run.id, 'champion', champion.text))}
        />
      </header>
      <div className="specimen-body">
        <div className="specimen-facts">
          <ScoreView world={world} better={run.better} summary={champion.summary} />
          <p className="faint">Scored on seeds that the search never saw.</p>
        </div>
        <TreeText text={champion.text} vocabulary={world.vocabulary} />
      </div>
    </section>
  );
}
