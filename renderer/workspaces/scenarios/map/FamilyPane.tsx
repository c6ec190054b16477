import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { z } from 'zod';

import { extentOf } from '#core/grid/drawing';

import { useTheme } from '../../../ui/theme';
import { useSize } from '../../../ui/useSize';
import { useEditing, withMap } from '../editing';
import { Health } from '../Health';
import { Samples } from '../Samples';
import type { Sample } from '../sampling';
import { drawMap } from './draw';

/** In place of the map's editor, while each episode generates its own map. */
export function FamilyPane(): ReactNode {
  return (
    <section className="pane" aria-label="Family">
      <header className="pane-header">
        <h2>Samples</h2>
      </header>
      <Health />
      <Samples>{(sample) => <SampleMap sample={sample} />}</Samples>
    </section>
  );
}

/** In CSS pixels: room for the map's outline, and for a door at its very edge. */
const MARGIN = 3;

function SampleMap({ sample: { scenario, file } }: { readonly sample: Sample }): ReactNode {
  const { adapter } = withMap(useEditing());
  const canvas = useRef<HTMLCanvasElement>(null);
  const room = useSize(canvas);
  const theme = useTheme();
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context || room.width === 0) return;
    const rows = z.array(z.string()).parse(file['map']);
    const { width, height } = extentOf(rows);
    const scale = Math.min((room.width - 2 * MARGIN) / width, (room.height - 2 * MARGIN) / height);
    const [left, top] = [(room.width - width * scale) / 2, (room.height - height * scale) / 2];
    const [floor, paints] = [adapter.symbols(file).floor, adapter.paints(file)];
    drawMap(context, { rows, floor, paints, doubtful: [] }, { scale, left, top });
  }, [adapter, file, room, theme]);
  return (
    <>
      <canvas
        ref={canvas}
        role="img"
        aria-label={scenario.description}
        width={Math.round(room.width * devicePixelRatio)}
        height={Math.round(room.height * devicePixelRatio)}
      />
      <p className="faint ellipsis" title={scenario.description} aria-hidden>
        {scenario.description}
      </p>
    </>
  );
}
