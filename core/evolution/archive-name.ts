import { InputError } from '../errors';
import { shortened } from '../wording';

/** Where a tree is in the archive. Without a place, it is the run's champion. */
export interface ArchiveAddress {
  readonly id: number;
  readonly place?: { readonly generation: number; readonly slot: number };
}

export function isArchiveName(name: string): boolean {
  return name.startsWith('run:');
}

/** Reads `run:ID` or `run:ID/GENERATION/SLOT`. */
export function addressOf(name: string): ArchiveAddress {
  const [, id, generation, slot] = /^run:(\d+)(?:\/(\d+)\/(\d+))?$/.exec(name) ?? [];
  if (id === undefined) {
    throw new InputError(
      `Cannot read "${shortened(name)}". Write run:ID for a champion, or run:ID/GENERATION/SLOT.`,
    );
  }
  if (slot === undefined) return { id: Number(id) };
  return { id: Number(id), place: { generation: Number(generation), slot: Number(slot) } };
}
