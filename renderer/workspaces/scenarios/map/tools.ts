import {
  Brush,
  Eraser,
  Hand,
  type LucideIcon,
  PaintBucket,
  Slash,
  Square,
  SquareSquare,
} from 'lucide-react';
import { useMemo, useRef, useState } from 'react';
import { create } from 'zustand';

import {
  areaAround,
  lineBetween,
  painted,
  type Point,
  rectangleBetween,
  type Rows,
} from '#core/grid/drawing';

import type { Paint } from '../../../panes/world/view';
import { setRows, useEditing } from '../editing';

/** The cells at which the pen was seen, from going down until now. */
interface Stroke {
  readonly first: Point;
  readonly last: Point;
  readonly trail: readonly Point[];
}

interface Tool {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly key: string;
  readonly erases?: boolean;
  /** What a stroke covers. A tool without it moves the view. */
  readonly cells?: (stroke: Stroke, rows: Rows) => readonly Point[];
}

/** A fast pointer is seen only now and then, so the cells between are filled in. */
function along({ trail }: Stroke): Point[] {
  return trail.flatMap((cell, index) => lineBetween(trail[index - 1] ?? cell, cell));
}

const BRUSH: Tool = { label: 'Brush', icon: Brush, key: 'B', cells: along };

export const TOOLS: readonly Tool[] = [
  BRUSH,
  { label: 'Line', icon: Slash, key: 'L', cells: ({ first, last }) => lineBetween(first, last) },
  {
    label: 'Rectangle',
    icon: Square,
    key: 'R',
    cells: ({ first, last }) => rectangleBetween(first, last, 'outline'),
  },
  {
    label: 'Solid rectangle',
    icon: SquareSquare,
    key: 'S',
    cells: ({ first, last }) => rectangleBetween(first, last, 'solid'),
  },
  {
    label: 'Fill',
    icon: PaintBucket,
    key: 'F',
    cells: ({ first }, rows) => areaAround(rows, first),
  },
  { label: 'Eraser', icon: Eraser, key: 'E', erases: true, cells: along },
  { label: 'Pan', icon: Hand, key: 'H' },
];

interface ToolState {
  readonly tool: Tool;
  /** A place in the list of paints, which a paint keeps when its character changes. */
  readonly paint: number;
  readonly mode: 'Draw' | 'Text';
  readonly seed: number;
  readonly passage: number;
}

/** What is in hand. It outlasts a visit to another workspace. */
export const useTools = create<ToolState>(() => ({
  tool: BRUSH,
  paint: 0,
  mode: 'Draw',
  seed: 1,
  passage: 2,
}));

export function takeTool(tool: Tool): void {
  useTools.setState({ tool, mode: 'Draw' });
}

export function takePaint(paint: number): void {
  const { tool } = useTools.getState();
  useTools.setState({ paint, tool: tool.cells && !tool.erases ? tool : BRUSH, mode: 'Draw' });
}

/** The first stands in for a paint that has been removed. */
export function paintInHand(paints: readonly Paint[], index: number): Paint | undefined {
  return paints[index] ?? paints[0];
}

interface ActiveStroke extends Stroke {
  readonly tool: Tool;
  readonly symbol: string;
}

interface Pen {
  readonly stroke: Stroke | undefined;
  /** The map as it would be if the pen were lifted now. */
  readonly preview: Rows;
  press(cell: Point, tool: Tool, symbol: string): void;
  move(cell: Point): void;
  lift(): void;
  cancel(): void;
}

function applied(stroke: ActiveStroke | undefined, rows: Rows): Rows {
  return stroke?.tool.cells ? painted(rows, stroke.tool.cells(stroke, rows), stroke.symbol) : rows;
}

/** A stroke is only shown until the pen lifts. Then it becomes one edit, and so one undo step. */
export function usePen(rows: Rows): Pen {
  const [shown, setShown] = useState<ActiveStroke>();
  // Several events can arrive between two renders, and each must build on the one before.
  const latest = useRef<ActiveStroke>(undefined);
  const hold = (stroke: ActiveStroke | undefined): void => {
    latest.current = stroke;
    setShown(stroke);
  };
  return {
    stroke: shown,
    preview: useMemo(() => applied(shown, rows), [shown, rows]),
    press: (cell, tool, symbol) => hold({ first: cell, last: cell, trail: [cell], tool, symbol }),
    move(cell) {
      const stroke = latest.current;
      if (!stroke || (stroke.last.x === cell.x && stroke.last.y === cell.y)) return;
      hold({ ...stroke, last: cell, trail: [...stroke.trail, cell] });
    },
    lift() {
      if (latest.current) setRows(applied(latest.current, useEditing.getState().rows));
      hold(undefined);
    },
    cancel: () => hold(undefined),
  };
}
