import { z } from 'zod';

import { LIMITS } from '../limits';
import { STUDY_LIMITS } from './study';

const place = z.int().min(0);

const Match = z.object({
  label: z.string(),
  scenario: z.string(),
  seed: z.uint32(),
  first: z.union([
    z.object({ name: z.string(), tree: z.string() }),
    z.object({ name: z.string(), inputs: z.array(z.string()).max(LIMITS.turns).readonly() }),
  ]),
});

const Clip = z.object({
  match: place,
  seats: z.tuple([place, place]).readonly(),
  from: place,
  turns: z.int().min(1),
});

/** A `StudyDraft` with its title, as it is sent and stored. */
export const StudyDraftShape = z.object({
  title: z.string(),
  matches: z.array(Match).max(STUDY_LIMITS.clips).readonly(),
  clips: z.array(Clip).readonly(),
});
