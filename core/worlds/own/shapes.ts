import { z } from 'zod';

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

const Shapes = z.array(Shape);

export function shapesIn(drawn: unknown): Shape[] {
  const refusal = (problem: string): SimulatorError =>
    new SimulatorError(`draw ${problem}.`, { method: 'draw' });
  if (!Array.isArray(drawn))
    throw refusal(`returned ${shownGiven(drawn)}, but must return a list of shapes`);
  const { data, error } = Shapes.safeParse(drawn, { jitless: true });
  if (data) return data;
  const issue = error.issues.find(({ code }) => code === 'unrecognized_keys') ?? error.issues[0]!;
  const [place, ...field] = pathOf(issue);
  const at = field.length > 0 ? ` in ${fieldName(field)}` : '';
  throw refusal(`gave a fault${at} of shape ${Number(place) + 1}. ${issue.message}`);
}
