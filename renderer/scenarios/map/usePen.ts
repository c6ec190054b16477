import { useMemo, useRef, useState } from 'react';

import { painted, type Point, type Rows } from '#core/grid/drawing';

import { setRows, useEditing } from '../editing';
import type { Stroke, Tool } from './tools';

interface Wet extends Stroke {
  readonly tool: Tool;
  readonly symbol: string;
}

export interface Pen {
  readonly stroke: Stroke | undefined;
  /** The map as it would be if the pen were lifted now. */
  readonly preview: Rows;
  press(cell: Point, tool: Tool, symbol: string): void;
  move(cell: Point): void;
  lift(): void;
  cancel(): void;
}

function applied(wet: Wet | undefined, rows: Rows): Rows {
  return wet?.tool.cells ? painted(rows, wet.tool.cells(wet, rows), wet.symbol) : rows;
}

/** A stroke is only shown until the pen lifts. Then it becomes one edit, and so one undo step. */
export function usePen(rows: Rows): Pen {
  const [shown, setShown] = useState<Wet>();
  // Several events can arrive between two renders, and each must build on the one before.
  const latest = useRef<Wet>(undefined);
  const hold = (wet: Wet | undefined): void => {
    latest.current = wet;
    setShown(wet);
  };
  return {
    stroke: shown,
    preview: useMemo(() => applied(shown, rows), [shown, rows]),
    press: (cell, tool, symbol) => hold({ first: cell, last: cell, trail: [cell], tool, symbol }),
    move(cell) {
      const wet = latest.current;
      if (!wet || (wet.last.x === cell.x && wet.last.y === cell.y)) return;
      hold({ ...wet, last: cell, trail: [...wet.trail, cell] });
    },
    lift() {
      if (latest.current) setRows(applied(latest.current, useEditing.getState().rows));
      hold(undefined);
    },
    cancel: () => hold(undefined),
  };
}
