import { LocateFixed, Scaling } from 'lucide-react';
import { type ReactNode, useRef } from 'react';

import { assertWhole } from '#core/analysis/episodes';
import { extentOf, type Point, resized, rowsIn } from '#core/grid/drawing';
import { LIMITS } from '#core/limits';

import { Button } from '../../../ui/Button';
import { numberIn, showTextForm } from '../../../ui/dialogs';
import { reportError } from '../../../ui/toasts';
import { setRows, useEditing, withMap } from '../editing';
import { Health } from '../Health';
import { useTyping } from '../useTyping';
import { MapCanvas } from './MapCanvas';
import { useTools } from './tools';

export function MapPane(): ReactNode {
  const mode = useTools((tools) => tools.mode);
  const { width, height } = extentOf(useEditing(({ rows }) => rows));
  return (
    <section className="pane" aria-label="Map editor">
      <header className="pane-header">
        <h2>Map</h2>
        <Button
          look="quiet"
          icon={Scaling}
          label={`${width} × ${height}`}
          hint="Resize the map…"
          action={askForSize}
        />
        <span className="grow" />
        <div className="toolbar">
          {(['Draw', 'Text'] as const).map((label) => (
            <Button
              key={label}
              look="quiet"
              label={label}
              aria-pressed={mode === label}
              onClick={() => useTools.setState({ mode: label })}
            />
          ))}
        </div>
      </header>
      <Health />
      {mode === 'Draw' ? <MapCanvas /> : <MapText />}
    </section>
  );
}

function askForSize(): Promise<void> {
  const { adapter, draft, rows } = withMap(useEditing.getState());
  const { width, height } = extentOf(rows);
  return showTextForm({
    title: 'Resize the map from its top left corner',
    fields: { Width: String(width), Height: String(height) },
    confirm: 'Resize',
    onSubmit(typed) {
      const side = (label: 'Width' | 'Height'): number => {
        const cells = numberIn(label, typed(label));
        assertWhole(label, cells, 1, LIMITS.mapSide);
        return cells;
      };
      const extent = { width: side('Width'), height: side('Height') };
      setRows(resized(rows, extent, adapter.symbols(draft).floor));
    },
  });
}

/** Room for the largest map to be indented, or pasted beside itself by mistake. */
const LONGEST_TEXT = 4 * LIMITS.mapSide ** 2;

/** Where a cell is in the text, which may have blank lines and indents that the map has not. */
function offsetOf(text: string, { x, y }: Point): number {
  return ([...text.matchAll(/\S.*/g)][y]?.index ?? 0) + x;
}

function MapText(): ReactNode {
  const { adapter, draft, rows, validation } = withMap(useEditing());
  const box = useRef<HTMLTextAreaElement>(null);
  const typing = useTyping(rows, rows.join('\n'));
  const fault = validation.faults.find(({ path }) => path[0] === 'map');
  const legend = [
    { name: 'floor', symbol: adapter.symbols(draft).floor },
    ...adapter.paints(draft),
  ];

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
