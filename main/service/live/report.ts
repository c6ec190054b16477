import { z } from 'zod';

import { LINK_LIMITS, type Report } from '#core/live/protocol';
import { TASK_STATES } from '#core/tracing/decision';

/** More than two years of turns at 10,000 a second, and few enough for a lane to pack. */
const MOST_TURNS = 2 ** 40;

const whole = z.int().min(0).max(MOST_TURNS);
const text = z.string().max(LINK_LIMITS.text);
const message = z.string().max(LINK_LIMITS.message);
const kind = z.enum([...TASK_STATES, 'planned', 'failed', 'true', 'false', 'missing', 'value']);

/** The length is checked first, so that a huge list of junk is not given an issue for each item. */
function listOf<Item extends z.ZodType>(item: Item, most: number): z.ZodType<z.output<Item>[]> {
  return z
    .array(z.unknown())
    .max(most)
    .pipe(z.array(item) as z.ZodType<z.output<Item>[], unknown[]>);
}

const evaluations = listOf(
  z.tuple([whole, kind, text, whole, whole, whole, z.boolean().nullable()]),
  LINK_LIMITS.batch,
);

const frame = z.object({
  turn: whole.min(1),
  ticks: evaluations,
  root: evaluations.optional(),
  action: z.object({ turn: whole, done: whole }).optional(),
  vars: listOf(z.tuple([text, z.union([z.number(), z.object({ kind, text })])]), LINK_LIMITS.batch),
  error: message.optional(),
});

const frames = listOf(frame, LINK_LIMITS.batch).refine(
  (list) => list.length > 0 && list.every(({ turn }, at) => turn - at === list[0]?.turn),
);

const report: z.ZodType<Report> = z.object({
  id: text,
  file: message,
  fingerprint: text,
  agents: listOf(z.object({ id: whole, name: text }), LINK_LIMITS.agents).optional(),
  count: whole,
  batch: z.object({ agent: whole, fingerprint: text, member: whole, frames }).optional(),
  answer: z.object({ edit: whole, refusal: message.optional() }).optional(),
  notice: message.optional(),
});

/** A game is any program that has the token, so nothing that it sends is taken on trust. */
export function reportIn(json: string): Report | undefined {
  try {
    return report.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
