import { parse } from '#test/support/language';

/** Parses text in which "|" marks the cursor. */
export function at(marked: string, others?: Record<string, string>) {
  return [parse(marked.replace('|', ''), others), marked.indexOf('|')] as const;
}
