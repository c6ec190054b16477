import { spellingOf, suggestionFor } from '../checking/suggestions';
import type { Choice } from './choices';

export interface Match {
  readonly choice: Choice;
  /** The word of another tool that was typed, where the name itself was not. */
  readonly alias?: string;
}

/** The choices that match what was typed, best first: by name or alias, by initials, by meaning, by help. */
export function matching(choices: readonly Choice[], typed: string): Match[] {
  const query = typed.trim().toLowerCase();
  const spelling = spellingOf(query);
  const words = query.split(/\s+/);
  const meant = suggestionFor(
    query,
    choices.map(({ name }) => name),
  );
  const ranked = choices.flatMap((choice) => {
    const { name, help, fn } = choice;
    const lower = name.toLowerCase();
    const aliasThat = (holds: (spelt: string) => boolean): string | undefined =>
      fn?.aliases?.find((alias) => holds(spellingOf(alias)));
    const tests = [
      lower === query || lower === spelling,
      aliasThat((spelt) => spelt === spelling),
      lower.startsWith(query) || lower.startsWith(spelling),
      name
        .replaceAll(/[^A-Z]/g, '')
        .toLowerCase()
        .startsWith(query),
      query.length > 1 && aliasThat((spelt) => spelt.startsWith(spelling)),
      words.every((word) => lower.includes(word)),
      query.length > 2 && aliasThat((spelt) => words.every((word) => spelt.includes(word))),
      name === meant?.name && !meant.swapped && !meant.negated,
      query.length > 2 && help.toLowerCase().includes(query),
    ];
    const rank = tests.findIndex(Boolean);
    const passed = tests[rank];
    return rank < 0 ? [] : { rank, choice, alias: typeof passed === 'string' ? passed : undefined };
  });
  return ranked.toSorted((a, b) => a.rank - b.rank).map(({ choice, alias }) => ({ choice, alias }));
}
