import { ChartSpline } from 'lucide-react';
import type { ReactNode } from 'react';

import type { Point } from '#core/grid/drawing';

import { usePreferences } from '../../state/preferences';
import { Button } from '../../ui/Button';
import { type FrameView, isDrawn, type ReplayView } from '../world/view';
import { LayerMenu, MapView } from './MapView';
import { Plots } from './Plots';

interface StageProps {
  readonly replay: ReplayView;
  readonly frame: FrameView;
  readonly turn: number;
  readonly seek: (turn: number) => void;
  /** The member whose view the map shows. With none, it shows the team's. */
  readonly agent: number | undefined;
  /** The member whose plots are shown. */
  readonly plotted: number;
  readonly marked?: Point;
}

/** A turn's map, or the episode's plots, or both. */
export function Stage({
  replay,
  frame,
  agent,
  marked,
  plotted,
  ...playback
}: StageProps): ReactNode {
  const areWanted = usePreferences((preferences) => preferences.plots);
  const { plotsOf, lastTurn } = replay;
  const { agents } = frame;
  const map = isDrawn(replay) && (
    <MapView replay={replay} frame={frame} agent={agent} marked={marked} />
  );
  if (!plotsOf) return map;
  const owner = agents.length > 1 ? agents[plotted]?.name : undefined;
  return (
    <div className="stage-room">
      <div>
        {map}
        {(areWanted || !map) && (
          <Plots plots={plotsOf(plotted)} owner={owner} lastTurn={lastTurn} {...playback} />
        )}
      </div>
    </div>
  );
}

/** The choices of what a stage shows, for a pane's header. Every replay shares them. */
export function StageOptions({ replay }: { readonly replay: ReplayView }): ReactNode {
  const areWanted = usePreferences((preferences) => preferences.plots);
  return (
    <>
      {replay.layers.length > 0 && <LayerMenu replay={replay} />}
      {replay.plotsOf && isDrawn(replay) && (
        <Button
          look="quiet"
          icon={ChartSpline}
          label="Plots"
          hint="Plot the readings and actions beside the drawing"
          aria-pressed={areWanted}
          onClick={() => usePreferences.setState({ plots: !areWanted })}
        />
      )}
    </>
  );
}
