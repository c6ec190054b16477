import { z } from 'zod';

import { getOrInsert } from '../../collections';
import { fieldName, pathOf } from '../../json-file';
import { shownGiven } from '../agents/values';
import { SimulatorError } from './simulation';

const Colour = z.string().max(100).optional();
const Length = z.number().min(0);
const Points = z.array(z.tuple([z.number(), z.number()])).max(10_000);

const STYLE = {
  fill: Colour,
  stroke: Colour,
  lineWidth: Length.optional(),
  opacity: z.number().min(0).max(1).optional(),
  /** What a pointer over it shows. */
  label: z.string().max(200).optional(),
};
const PLACED = { ...STYLE, x: z.number(), y: z.number() };

/** What a simulator's `draw` gives a list of, from the back to the front. */
export const Shape = z.discriminatedUnion('shape', [
  z.strictObject({ ...PLACED, shape: z.literal('rect'), width: Length, height: Length }),
  z.strictObject({ ...PLACED, shape: z.literal('circle'), radius: Length }),
  z.strictObject({ ...STYLE, shape: z.literal('line'), points: Points }),
  z.strictObject({ ...STYLE, shape: z.literal('polygon'), points: Points }),
  z.strictObject({
    ...PLACED,
    shape: z.literal('text'),
    text: z.string().max(200),
    size: Length.optional(),
  }),
]);

export type Shape = z.infer<typeof Shape>;

function refusal(problem: string): SimulatorError {
  return new SimulatorError(`draw ${problem}.`, { method: 'draw' });
}

function shapeIn(given: unknown, place: number): Shape {
  const { data, error } = Shape.safeParse(given, { jitless: true });
  if (data) return data;
  const issue = error.issues.find(({ code }) => code === 'unrecognized_keys') ?? error.issues[0]!;
  const field = pathOf(issue);
  const at = field.length > 0 ? ` in ${fieldName(field)}` : '';
  throw refusal(`gave a fault${at} of shape ${place + 1}. ${issue.message}`);
}

/** Whether something is a copy of a shape. Both are plain data, but only the shape is known to end. */
function isCopy(shape: unknown, given: unknown): boolean {
  if (typeof shape !== 'object' || typeof given !== 'object' || !shape || !given)
    return shape === given;
  const keys = Object.keys(shape);
  return (
    keys.length === Object.keys(given).length &&
    keys.every((key) => isCopy(Reflect.get(shape, key), Reflect.get(given, key)))
  );
}

/** The distinct shapes of an episode's frames. */
export class ShapeTable {
  readonly shapes: Shape[] = [];
  private readonly places = new Map<string, number>();
  private last: number[] = [];

  /** Checks what `draw` gave, and gives the place of each of its shapes. */
  add(drawn: unknown): number[] {
    if (!Array.isArray(drawn))
      throw refusal(`returned ${shownGiven(drawn)}, but must return a list of shapes`);
    const { shapes, places, last } = this;
    this.last = Array.from(drawn, (given: unknown, place) => {
      // Most of a scene stands still, and a comparison is far quicker than a check.
      const before = last[place];
      if (before !== undefined && isCopy(shapes[before], given)) return before;
      const shape = shapeIn(given, place);
      return getOrInsert(places, JSON.stringify(shape), () => shapes.push(shape) - 1);
    });
    return this.last;
  }
}
