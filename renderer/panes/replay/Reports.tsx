import { ChevronDown, ChevronUp, CircleAlert, SkipForward, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { countUpTo } from '#core/collections';
import { required } from '#core/errors';
import { grouped } from '#core/wording';
import type { PrintedLine } from '#core/worlds/own/recording';

import { Button } from '../../ui/Button';
import { VirtualList } from '../../ui/VirtualList';
import type { ReplayView } from '../world/view';
import './reports.css';

/* What a user's simulator has to say of an episode. */

interface ReportProps {
  readonly replay: ReplayView;
  readonly turn: number;
  readonly seek: (turn: number) => void;
}

/** The error that stopped it, and whatever casts doubt on what is shown. */
export function Troubles({ replay, turn, seek }: ReportProps): ReactNode {
  const { failure, warnings = [], lastTurn } = replay;
  return (
    <>
      {failure !== undefined && (
        <div className="banner fault replay-trouble" role="alert">
          <CircleAlert />
          <p className="grow" tabIndex={0}>
            <strong>The simulator failed after turn {grouped(lastTurn)}.</strong> {failure}
          </p>
          <Button
            look="icon"
            icon={SkipForward}
            label="Go to the last turn that was played"
            blocked={turn === lastTurn ? 'This is the last turn that was played.' : undefined}
            onClick={() => seek(lastTurn)}
          />
        </div>
      )}
      {warnings.length > 0 && (
        <div className="banner replay-trouble" role="note" aria-label="Warnings">
          <TriangleAlert />
          <p className="grow" tabIndex={0}>
            {warnings.join('\n')}
          </p>
        </div>
      )}
    </>
  );
}

/** The places of a turn's lines. The last turn also has those of one that failed after it. */
export function linesOn(
  printed: readonly PrintedLine[],
  turn: number,
  lastTurn: number,
): { from: number; to: number } {
  const upTo = (last: number): number => countUpTo(printed, last, (line) => line.turn);
  return { from: upTo(turn - 1), to: turn === lastTurn ? printed.length : upTo(turn) };
}

/** A turn's output in one line, which opens into that of the whole episode. */
export function Printed({
  replay: { printed = [], lastTurn },
  turn,
  seek,
}: ReportProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [picked, setPicked] = useState(-1);
  if (printed.length === 0) return null;
  const { from, to } = linesOn(printed, turn, lastTurn);
  const own = printed.slice(from, to).map(({ text }) => text);
  const row = (place: number): ReactNode => {
    const line = required(printed[place]);
    return (
      <>
        <span className="right faint">{line.turn}</span>
        <samp className="ellipsis" title={line.text} data-present={place >= from && place < to}>
          {line.text}
        </samp>
      </>
    );
  };
  const latest = to > 0 ? to - 1 : undefined;
  return (
    <div className="printed" role="group" aria-label="Printed">
      <div className="row">
        <span className="soft">Printed</span>
        {own.length > 0 ? (
          <samp className="grow ellipsis" title={own.slice(0, 40).join('\n')}>
            {own.slice(0, 40).join(' ⏎ ')}
          </samp>
        ) : (
          <span className="grow faint">Nothing on this turn.</span>
        )}
        <Button
          look="icon"
          icon={isOpen ? ChevronDown : ChevronUp}
          label={isOpen ? "Show only this turn's lines" : 'List all that it printed'}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
      </div>
      {isOpen && (
        <div className="column printed-lines">
          <VirtualList
            label="All that it printed"
            count={printed.length}
            rowHeight={18}
            rowClass="printed-line"
            opensAtSelection
            selected={picked >= from && picked < to ? picked : latest}
            onSelect={(place) => {
              setPicked(place);
              seek(required(printed[place]).turn);
            }}
            renderRow={row}
          />
        </div>
      )}
    </div>
  );
}
