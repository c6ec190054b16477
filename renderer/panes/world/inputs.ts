import type { Point } from '#core/grid/drawing';

/** Keys go by their place on the keyboard, so that WASD is a cross in every layout. */
export const LETTER_STEPS: Readonly<Record<string, Point>> = {
  KeyW: { x: 0, y: -1 },
  KeyA: { x: -1, y: 0 },
  KeyS: { x: 0, y: 1 },
  KeyD: { x: 1, y: 0 },
};

export const ARROW_STEPS: Readonly<Record<string, Point>> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  ArrowRight: { x: 1, y: 0 },
};

export const MOUSE = { left: 0, right: 2 } as const;

/** A line of the list of controls. */
export type Control = readonly [keys: string, does: string];

/** An action on a cell, in the language of trees. */
export const order = (action: string, { x, y }: Point): string => `(${action} (Cell ${x} ${y}))`;

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });

export const isSame = (a: Point | undefined, b: Point | undefined): boolean =>
  a?.x === b?.x && a?.y === b?.y;

export function nearestTo<Thing extends Point>(
  { x, y }: Point,
  things: readonly Thing[],
): Thing | undefined {
  const distance = (thing: Point): number => Math.hypot(thing.x - x, thing.y - y);
  return things.toSorted((a, b) => distance(a) - distance(b))[0];
}
