import { z } from 'zod';

import { shortened } from '../../wording';

/** The least and the greatest that a family may draw. Both can come up. */
export type Range = readonly [least: number, greatest: number];

const A_RANGE = { error: 'must be a least and a greatest number, such as [10, 20]' };

/** A field that holds a range, each of whose ends `end` checks. */
export function range(end: z.ZodType<number>): z.ZodType<Range> {
  return z.tuple([end, end], A_RANGE).refine(([least, greatest]) => least <= greatest, {
    error: 'must give its least number first',
  });
}

/** What a family's member is called. It stays within what a scenario file allows. */
export function memberName(family: string, number: number): string {
  return `${shortened(family, 180)} ${number >>> 0}`;
}
