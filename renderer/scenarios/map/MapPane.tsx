import { CircleAlert, CircleCheck, Scaling, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

import { assertWhole } from '#core/analysis/episodes';
import { extentOf, resized } from '#core/grid/drawing';
import { LIMITS } from '#core/limits';

import { Button } from '../../ui/Button';
import { numberIn, showForm } from '../../ui/FormDialog';
import { attempt } from '../../ui/toasts';
import { setRows, useEditing, whyUnsound } from '../editing';
import { MapCanvas } from './MapCanvas';
import { MapText } from './MapText';
import { useHold } from './tools';

export function MapPane(): ReactNode {
  const mode = useHold((hold) => hold.mode);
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
          onClick={() => attempt(askForSize)}
        />
        <span className="grow" />
        <div className="toolbar">
          {(['Draw', 'Text'] as const).map((label) => (
            <Button
              key={label}
              look="quiet"
              label={label}
              aria-pressed={mode === label}
              onClick={() => useHold.setState({ mode: label })}
            />
          ))}
        </div>
      </header>
      <Health />
      {mode === 'Draw' ? <MapCanvas /> : <MapText />}
    </section>
  );
}

/** Always there and always as high, so that the map does not jump under the brush. */
function Health(): ReactNode {
  const editing = useEditing();
  const { warnings, remark = '' } = editing.verdict;
  const fault = whyUnsound(editing);
  const [level, Icon] = fault
    ? ['fault', CircleAlert]
    : warnings.length > 0
      ? ['warning', TriangleAlert]
      : ['sound', CircleCheck];
  const ready = `Ready to play. ${remark}`.trim();
  const message = fault ?? (warnings.join(' ') || ready);
  return (
    <div className="banner map-health" role="status" aria-label="Health" data-level={level}>
      <Icon />
      <p className="grow" title={message}>
        {message}
      </p>
    </div>
  );
}

function askForSize(): Promise<void> {
  const { kit, draft, rows } = useEditing.getState();
  const { width, height } = extentOf(rows);
  return showForm({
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
      setRows(resized(rows, extent, kit.symbols(draft).floor));
    },
  });
}
