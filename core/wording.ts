import { distance } from 'fastest-levenshtein';

/** Groups digits the same way in every locale, so that messages can be searched for. */
export function grouped(value: number): string {
  // Loading a locale's data would add tens of milliseconds to the start of every thread.
  const plain = /^(-?\d{1,15})(\.\d{1,3})?$/.exec(String(value));
  if (!plain?.[1]) return value.toLocaleString('en-US');
  return plain[1].replaceAll(/\B(?=(?:\d{3})+$)/g, ',') + (plain[2] ?? '');
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${grouped(count)} ${count === 1 ? singular : plural}`;
}

export function withArticle(noun: string): string {
  return `${/^[aeiou]/i.test(noun) ? 'an' : 'a'} ${noun}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function listed(items: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  if (items.length < 2) return items.join('');
  return `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

export function shortened(text: string, length = 40): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

export function baseName(path: string): string {
  return path.slice(path.search(/[^/\\]*$/));
}

/** What a tree goes by, given its file's name. */
export function withoutBt(name: string): string {
  return name.replace(/\.bt$/i, '');
}

/** Longer words are not names that somebody mistyped, and comparing them is slow. */
const LONGEST_MISSPELLING = 80;

/** The candidate that `word` most likely misspells, if any is close. Earlier candidates win ties. */
export function nearestName(
  word: string,
  candidates: Iterable<string>,
  mostEdits = Math.max(2, Math.floor(word.length / 2)),
): string | undefined {
  if (word.length > LONGEST_MISSPELLING) return undefined;
  const typed = word.toLowerCase();
  let nearest: string | undefined;
  let least = mostEdits + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= least) continue;
    const edits = distance(typed, candidate.toLowerCase());
    if (edits < least) [nearest, least] = [candidate, edits];
  }
  return nearest;
}

/** A time, rounded to what an estimate can claim. */
export function durationText(seconds: number): string {
  if (seconds <= 10) return `${Math.max(1, Math.ceil(seconds))} s`;
  if (seconds <= 55) return `${5 * Math.ceil(seconds / 5)} s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes} min`;
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? `${hours} h ${minutes % 60} min` : `${Math.round(hours / 24)} days`;
}
