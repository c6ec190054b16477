import { memberNumber, memberOf } from '../scenario/family';
import type { Settings } from '../scenario/settings';
import { Level } from './level';

/** Roughly what the members that a thread keeps ready may take in all, in bytes. */
const MEMBER_MEMORY = 64_000_000;

/** A level has a double and five bytes for each cell, and a few boards. */
const BYTES_PER_CELL = 14;

/** By family and member, the least recently used first. */
const members = new Map<string, Level>();
let memberBytes = 0;
let families = 0;

const bytesOf = ({ map }: Level): number => map.span * BYTES_PER_CELL;

/**
 * The levels of a scenario, built on first use. A search plays many trees on the same few seeds, so a
 * family's members are kept for a while.
 */
export class Levels {
  private readonly id = families++;
  private only: Level | undefined;

  constructor(private readonly settings: Settings) {}

  /** The one on which this seed is played. */
  at(seed: number): Level {
    const { settings } = this;
    const { family } = settings;
    if (!family) return (this.only ??= new Level(settings));

    const key = `${this.id} ${memberNumber(family, seed)}`;
    const level = members.get(key) ?? new Level(memberOf(settings, family, seed));
    if (!members.delete(key)) memberBytes += bytesOf(level);
    members.set(key, level);
    for (const [oldest, member] of members) {
      if (memberBytes <= MEMBER_MEMORY) break;
      members.delete(oldest);
      memberBytes -= bytesOf(member);
    }
    return level;
  }
}
