import { LocateFixed } from 'lucide-react';
import { type ReactNode, useRef } from 'react';

import { type Point, rowsIn } from '#core/grid/drawing';
import { LIMITS } from '#core/limits';

import { Button } from '../../ui/Button';
import { reportError } from '../../ui/toasts';
import { setRows, useEditing } from '../editing';
import { useTyping } from '../useTyping';

/** Room for the largest map to be indented, or pasted beside itself by mistake. */
const LONGEST_TEXT = 4 * LIMITS.mapSide ** 2;

/** Where a cell is in the text, which may have blank lines and indents that the map has not. */
function offsetOf(text: string, { x, y }: Point): number {
  return ([...text.matchAll(/\S.*/g)][y]?.index ?? 0) + x;
}

export function MapText(): ReactNode {
  const { kit, draft, rows, verdict } = useEditing();
  const box = useRef<HTMLTextAreaElement>(null);
  const typing = useTyping(rows, rows.join('\n'));
  const fault = verdict.faults.find(({ path }) => path[0] === 'map');
  const legend = [{ name: 'floor', symbol: kit.symbols(draft).floor }, ...kit.paints(draft)];

  const take = (text: string): void => {
    if (text.length > LONGEST_TEXT) {
      reportError(`That is far past the limit of ${LIMITS.mapSide}×${LIMITS.mapSide} for a map.`);
      return;
    }
    const typed = rowsIn(text);
    setRows(typed, typing.type(text, typed));
  };
  const select = (cell: Point): void => {
    const offset = offsetOf(typing.text, cell);
    // The box scrolls to its selection only as it takes the focus.
    box.current?.setSelectionRange(offset, offset + 1);
    box.current?.focus();
  };

  return (
    <>
      <textarea
        ref={box}
        className="grow code map-text"
        aria-label="Map as text"
        aria-invalid={fault !== undefined}
        placeholder="Type or paste rows of characters."
        wrap="off"
        spellCheck={false}
        value={typing.text}
        onChange={({ target }) => take(target.value)}
        onBlur={typing.finish}
      />
      <div className="row map-foot">
        <span className="grow faint ellipsis map-legend">
          {legend.map(({ name, symbol }) => (
            <span key={symbol}>
              <b className="code">{symbol}</b> {name}
            </span>
          ))}
        </span>
        {fault?.cell && (
          <Button
            look="quiet"
            icon={LocateFixed}
            label="Go to the fault"
            onClick={() => fault.cell && select(fault.cell)}
          />
        )}
      </div>
    </>
  );
}
