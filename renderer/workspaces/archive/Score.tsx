import type { ReactNode } from 'react';

import { counted } from '#core/wording';
import type { World } from '#core/worlds/world';

import { Outcomes } from '../../panes/results/ScoreView';
import { fitnessText } from '../../ui/figures';
import type { Individual } from './queries';

/** A score from fewer episodes than this is shown as doubtful. */
export const FEW_EPISODES = 10;

interface ScoreProps {
  readonly world: World;
  readonly score: Pick<Individual, 'fitness' | 'margin' | 'episodes' | 'nodes' | 'measures'>;
  /** It comes from seeds that selection never saw. */
  readonly isFresh?: boolean;
}

export function Score({ world, score, isFresh }: ScoreProps): ReactNode {
  const { fitness, margin, episodes, nodes, measures } = score;
  return (
    <div className="score figure">
      <div>
        <h3 className="soft">Fitness {isFresh ? 'on fresh seeds' : 'during the search'}</h3>
        <output className="score-fitness" aria-label="Fitness">
          {fitnessText(fitness)}
        </output>
        {margin !== null && <span className="faint"> ± {fitnessText(margin)} at 95%</span>}
        <p className="faint">
          {counted(episodes, 'episode')} · {counted(nodes, 'node')}{' '}
          {!isFresh && episodes < FEW_EPISODES && <span className="badge warn">may be luck</span>}
        </p>
      </div>
      <Outcomes world={world} measures={measures} />
    </div>
  );
}
