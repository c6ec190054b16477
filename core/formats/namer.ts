/** Gives out names that differ, in any letter case, from each other and from those reserved. */
export class Namer {
  private readonly taken: Set<string>;
  private readonly tries = new Map<string, number>();

  constructor(reserved: Iterable<string>) {
    this.taken = new Set(Array.from(reserved, (name) => name.toLowerCase()));
  }

  /** The name itself if it is free, and otherwise with `_2`, `_3`… after it. */
  take(wanted: string): string {
    let name = wanted;
    let tries = this.tries.get(wanted) ?? 1;
    while (this.taken.has(name.toLowerCase())) name = `${wanted}_${++tries}`;
    this.tries.set(wanted, tries);
    this.taken.add(name.toLowerCase());
    return name;
  }
}

/** Only ASCII letters, digits and `_`, and no digit first, which every format takes. */
export function identifierOf(name: string): string {
  return name
    .normalize('NFD')
    .replaceAll(/\p{M}/gu, '')
    .replaceAll(/\W/g, '_')
    .replace(/^(?=\d|$)/, '_');
}

/** A slot's label as one word, such as `turnsAgo`. It starts with a letter. */
export function camelCased(label: string): string {
  const word = identifierOf(label.replaceAll(/ +(\S)/g, (_, first: string) => first.toUpperCase()));
  return word.startsWith('_') ? `slot${word}` : word;
}
