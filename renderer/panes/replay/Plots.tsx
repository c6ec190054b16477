import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import {
  type CSSProperties,
  memo,
  type PointerEvent,
  type ReactNode,
  useMemo,
  useState,
} from 'react';

import { grouped } from '#core/wording';

import { Button } from '../../ui/Button';
import { briefText } from '../../ui/figures';
import type { Plot } from '../world/view';
import {
  barsPath,
  extentOf,
  heightOf,
  linePath,
  marginsOf,
  type Span,
  spanAround,
  valueText,
} from './plot-paths';
import './plots.css';

const FEWEST_TURNS = 10;

const TYPES = { number: 'number', condition: 'condition', action: 'action', amount: 'action' };

const Curve = memo(function Curve({ plot, ...span }: Span & { readonly plot: Plot }): ReactNode {
  const { first, last } = span;
  const isLine = plot.kind === 'number' || plot.kind === 'amount';
  const extent = isLine ? extentOf(plot, span) : undefined;
  return (
    <div className="plot-curve">
      <svg
        viewBox={`${first - 0.5} 0 ${last - first + 1} 1`}
        preserveAspectRatio="none"
        aria-hidden
      >
        {extent && extent[0] < 0 && extent[1] > 0 && (
          <path className="zero" d={`M${first - 0.5} ${heightOf(0, extent)}H${last + 0.5}`} />
        )}
        {plot.kind === 'condition' && <path className="bars false" d={barsPath(plot, span, 0)} />}
        <path
          className={isLine ? 'line' : 'bars'}
          d={isLine ? linePath(plot, span) : barsPath(plot, span, 1)}
        />
      </svg>
      {extent && extent[0] < extent[1] && (
        <>
          <span className="greatest">{briefText(extent[1])}</span>
          <span className="least">{briefText(extent[0])}</span>
        </>
      )}
    </div>
  );
});

/** A reading shows what the turn began with, which is what the tree read, and what it ended with. */
function Value({ plot, turn }: { readonly plot: Plot; readonly turn: number }): ReactNode {
  const isReading = plot.kind === 'number' || plot.kind === 'condition';
  const now = valueText(plot, turn);
  const before = isReading && turn > 0 ? valueText(plot, turn - 1) : now;
  return (
    <span className="plot-value ellipsis">
      {now && before !== now && <span className="faint">{before} → </span>}
      {now}
    </span>
  );
}

interface PlotsProps {
  readonly plots: readonly Plot[];
  /** Whose they are, in a team. */
  readonly owner: string | undefined;
  readonly turn: number;
  readonly lastTurn: number;
  readonly seek: (turn: number) => void;
}

/** Readings and actions against turns, with a cursor that a click or a drag moves. */
export function Plots({ plots, owner, turn, lastTurn, seek }: PlotsProps): ReactNode {
  const [length, setLength] = useState(Infinity);
  /** A drag keeps the turns that it began on, or they would run away from under the pointer. */
  const [held, setHeld] = useState<Span>();
  const span = held ?? spanAround(turn, lastTurn, length);
  const { first, last } = span;
  const count = last - first + 1;
  const seekTo = ({ currentTarget, clientX }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const pointed = first + Math.floor((count * (clientX - left)) / width);
    seek(Math.max(first, Math.min(last, pointed)));
  };
  const whole = length >= lastTurn ? 'Every turn is in view.' : undefined;
  const cursor = { '--cursor': `${(100 * (turn - first + 0.5)) / count}%` } as CSSProperties;
  const margins = useMemo(() => {
    const { label, scale } = marginsOf(plots);
    return { '--label-letters': label, '--scale-letters': scale } as CSSProperties;
  }, [plots]);
  return (
    <div className="plots figure" role="group" aria-label="Plots" style={margins}>
      <div className="plot-scroller" tabIndex={0}>
        <div className="plot-rows">
          {plots.map((plot) => (
            <div
              key={plot.name}
              className="plot-row"
              role="group"
              aria-label={plot.name}
              data-kind={plot.kind}
              data-type={TYPES[plot.kind]}
              data-taken={TYPES[plot.kind] === 'action' && typeof plot.values[turn] === 'number'}
            >
              <div className="plot-label">
                <span className="plot-name ellipsis" title={plot.name}>
                  {plot.name}
                </span>
                <Value plot={plot} turn={turn} />
              </div>
              <Curve plot={plot} first={first} last={last} />
            </div>
          ))}
          <div
            className="plot-cursor"
            style={cursor}
            onPointerDown={(event) => {
              if (event.button !== 0) return;
              event.currentTarget.setPointerCapture(event.pointerId);
              setHeld(span);
              seekTo(event);
            }}
            onPointerMove={(event) => held && seekTo(event)}
            onLostPointerCapture={() => setHeld(undefined)}
          />
        </div>
      </div>
      <div className="plot-axis faint">
        <div className="row" role="toolbar" aria-label="Turns in view">
          <Button
            look="icon"
            icon={ZoomIn}
            label="Plot fewer turns"
            blocked={last - first <= FEWEST_TURNS ? 'This is the closest view.' : undefined}
            onClick={() => setLength(Math.max(FEWEST_TURNS, Math.ceil((last - first) / 2)))}
          />
          <Button
            look="icon"
            icon={ZoomOut}
            label="Plot more turns"
            blocked={whole}
            onClick={() => setLength(2 * length >= lastTurn ? Infinity : 2 * length)}
          />
          <Button
            look="icon"
            icon={Maximize}
            label="Plot every turn"
            blocked={whole}
            onClick={() => setLength(Infinity)}
          />
        </div>
        <span>{grouped(first)}</span>
        <span className="ellipsis">{owner ? `${owner}'s turns` : 'Turns'}</span>
        <span>{grouped(last)}</span>
      </div>
    </div>
  );
}
