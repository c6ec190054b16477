import { type ReactNode, useLayoutEffect, useRef } from 'react';

import { useTheme } from '../shell/theme';
import { useSize } from '../ui/useSize';
import type { Film, Still } from './film';

/** The map, as large as fits, drawn at the screen's own resolution. */
export function Stage({ film, still }: { readonly film: Film; readonly still: Still }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const room = useSize(frame);
  const theme = useTheme();
  const scale = Math.min(room.width / film.width, room.height / film.height) * devicePixelRatio;
  const [width, height] = [Math.round(film.width * scale), Math.round(film.height * scale)];

  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (context && scale > 0) still.draw(context, scale);
  }, [still, scale, theme]);

  return (
    <div ref={frame} className="stage">
      <canvas
        ref={canvas}
        role="img"
        aria-label="The map"
        width={width}
        height={height}
        style={{ width: width / devicePixelRatio, height: height / devicePixelRatio }}
      />
    </div>
  );
}
