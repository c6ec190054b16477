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

/** Of a file that opens as a document. */
export const TREE_ENDING = /\.(?:bt|xml|btproj)$/i;

/** What a tree goes by, given its file's name. */
export function withoutBt(name: string): string {
  return name.replace(TREE_ENDING, '');
}

/** Longer words are not names that somebody mistyped, and comparing them is slow. */
const LONGEST_MISSPELLING = 80;
/** In a shorter name, another first letter makes another word, as `Get` is to `Set`. */
const SHORTEST_WITH_WRONG_START = 6;
const SHORTEST_WITH_TWO_SLIPS = 8;

const lettersOf = (name: string): string => name.toLowerCase().replaceAll(/[-_ ]/g, '');

/** The candidate that `word` is a plausible slip for, if any. Earlier candidates win ties. */
export function nearestName(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > LONGEST_MISSPELLING) return undefined;
  const typed = lettersOf(word);
  let nearest: string | undefined;
  let least = Infinity;
  for (const candidate of candidates) {
    const slips = slipsBetween(typed, lettersOf(candidate));
    if (slips < least) [nearest, least] = [candidate, slips];
  }
  return nearest;
}

/** The question to ask about a word that looks like a slip for one of the candidates. */
export function didYouMean(word: string, candidates: Iterable<string>): string | undefined {
  const nearest = nearestName(word, candidates);
  return nearest && `Did you mean ${nearest}?`;
}

/**
 * A slip is a letter that is added, dropped, wrong or exchanged with the next. Differences that lie
 * together count as infinitely many, since they make another word: `max` for `min`, or `unknown`.
 */
function slipsBetween(typed: string, name: string): number {
  if (typed === name) return 0;
  const shorter = Math.min(typed.length, name.length);
  if (typed.length < 3 || Math.abs(typed.length - name.length) > 2) return Infinity;
  let [start, tail] = [0, 0];
  while (start < shorter && typed[start] === name[start]) start++;
  while (start + tail < shorter && typed.at(-1 - tail) === name.at(-1 - tail)) tail++;
  const wrote = typed.slice(start, typed.length - tail);
  const meant = name.slice(start, name.length - tail);
  if (/\d/.test(wrote) && /\d/.test(meant)) return Infinity;
  if (wrote.length === 2 && meant === wrote.charAt(1) + wrote.charAt(0)) return 1;
  if (wrote.length <= 1 && meant.length <= 1)
    return start > 0 || name.length >= SHORTEST_WITH_WRONG_START ? 1 : Infinity;
  const areApart = Math.max(wrote.length, meant.length) > 3;
  return areApart && shorter >= SHORTEST_WITH_TWO_SLIPS && distance(wrote, meant) <= 2
    ? 2
    : Infinity;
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

const MOST_DECIMALS = 3;

/** How many decimals these figures share: three, or fewer where the largest would pass four digits. */
export function decimalsFor(...values: readonly number[]): number {
  const largest = Math.max(0, ...values.filter((value) => Number.isFinite(value)).map(Math.abs));
  return Math.max(0, MOST_DECIMALS + 1 - String(Math.floor(largest)).length);
}

/** Names that occur more than once get their place, from 1, after them. */
export function numberedApart(names: readonly string[]): string[] {
  return names.map((name, place) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} ${place + 1}`,
  );
}
