import { InputError } from '#core/errors';
import { grouped, shortened } from '#core/wording';

const LONGEST = { name: 200, tag: 40, note: 10_000 } as const;
const MOST_TAGS = 20;

function within(kind: keyof typeof LONGEST, text: string): string {
  if (text.length <= LONGEST[kind]) return text;
  throw new InputError(
    `A ${kind} can have at most ${grouped(LONGEST[kind])} characters, ` +
      `and "${shortened(text, 20)}" has ${grouped(text.length)}.`,
  );
}

export function checkedName(typed: string): string {
  if (!typed.trim()) throw new InputError('A name cannot be empty.');
  return within('name', typed.trim());
}

/** For a name that we make up, and which must therefore not be refused. */
export function fittedName(stem: string, ending = ''): string {
  return shortened(stem, LONGEST.name - ending.length) + ending;
}

export function checkedNote(typed: string): string {
  return within('note', typed.trim());
}

/** Without blanks and repeats. */
export function checkedTags(typed: readonly string[]): string[] {
  const tags = [...new Set(typed.map((tag) => within('tag', tag.trim())).filter(Boolean))];
  if (tags.length > MOST_TAGS) throw new InputError(`A run can have at most ${MOST_TAGS} tags.`);
  return tags;
}
