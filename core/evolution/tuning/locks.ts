import { InputError, required } from '../../errors';
import type { Param } from '../../language/program/program';
import { didYouMean, listed, shortened } from '../../wording';
import type { Gene } from './genes';

/** What a user asks of a gene. With no value, it is locked where it stands. Null unlocks it. */
export interface LockChange {
  readonly gene: string;
  readonly value?: number | null;
}

/** Values by the names of their genes. */
export type Locked = ReadonlyMap<string, number>;

export function lockedIn({ locks }: Pick<TuningSettings, 'locks'>, generation = Infinity): Locked {
  const locked = new Map<string, number>();
  for (const { gene, value } of locks.filter((lock) => lock.generation <= generation)) {
    if (value === null) locked.delete(gene);
    else locked.set(gene, value);
  }
  return locked;
}

export function obeys(params: readonly Param[], locked: Locked): boolean {
  return params.every(({ name, value }) => (locked.get(name) ?? value) === value);
}

/**
 * The locks that `changes` add from `generation` on, or an `InputError` for the first that cannot
 * be made. `standing` is the genes with the values that they have at present.
 */
export function settleLocks(
  standing: readonly Param[],
  earlier: readonly Lock[],
  changes: readonly LockChange[],
  generation: number,
): Lock[] {
  const added: Lock[] = [];
  const locked = (): Locked => lockedIn({ locks: [...earlier, ...added] });
  for (const change of changes) {
    const { name, value: present, least, greatest } = geneNamed(standing, change.gene);
    const held = locked().get(name);
    const { value = held ?? present } = change;
    if (value !== null && !(value >= least && value <= greatest)) {
      throw new InputError(
        `${name} cannot be locked at ${value}, outside its bounds of ${least} to ${greatest}.`,
      );
    }
    if (value !== (held ?? null)) added.push({ generation, gene: name, value });
  }
  if (added.length > 0 && locked().size === standing.length) {
    throw new InputError('That would lock every gene, and leave nothing to tune.');
  }
  return added;
}

function geneNamed(genes: readonly Param[], typed: string): Param {
  const names = genes.map(({ name }) => name);
  const place = names.findIndex((name) => name.toLowerCase() === typed.toLowerCase());
  if (place >= 0) return required(genes[place]);
  const advice = didYouMean(typed, names) ?? `It has ${listed(names)}.`;
  throw new InputError(`The tree has no gene called "${shortened(typed)}". ${advice}`);
}

/** From `generation` on, every individual has this value of the gene. Null frees it again. */
export interface Lock {
  readonly generation: number;
  readonly gene: string;
  readonly value: number | null;
}

/** What a tuning run has besides the settings of any run. */
export interface TuningSettings {
  /** With their untuned values. Every individual's `params` are in this order. */
  readonly genes: readonly Gene[];
  /** The run pauses when it has made this many generations. */
  readonly pauses: readonly number[];
  /** In the order in which they were made, so a gene's last one holds. */
  readonly locks: readonly Lock[];
  /** Where the tree was read from, which is where its tuned values belong. */
  readonly file: string | null;
}
