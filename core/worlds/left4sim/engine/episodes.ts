import { memberNumber, memberOf } from '../scenario/family';
import type { Settings } from '../scenario/settings';
import { Episode } from './episode';
import { Level } from './level';

/** Roughly what the members that a thread keeps ready may take in all, in bytes. */
const MEMBER_MEMORY = 150_000_000;

/** By family and member, the least recently used first. */
const members = new Map<string, { readonly episode: Episode; readonly bytes: number }>();
let memberBytes = 0;
let families = 0;

function bytesOf({ level: { map, sight } }: Episode, team: number): number {
  return map.span * (20 + 32 * team) + sight.vistas.byteLength;
}

/**
 * The engine's tables and working memory for a scenario, built on first use. A search plays many
 * trees on the same few seeds, so a family's members are kept for a while.
 */
export class Episodes {
  private readonly id = families++;
  private only: Episode | undefined;

  constructor(private readonly settings: Settings) {}

  /** What plays this seed, with a team of this size. */
  at(seed: number, team: number): Episode {
    const { settings } = this;
    const { family } = settings;
    if (!family) return (this.only ??= new Episode(new Level(settings)));

    const key = `${this.id} ${memberNumber(family, seed)}`;
    const kept = members.get(key);
    const episode = kept?.episode ?? new Episode(new Level(memberOf(settings, family, seed)));
    const bytes = Math.max(kept?.bytes ?? 0, bytesOf(episode, team));
    memberBytes += bytes - (kept?.bytes ?? 0);
    members.delete(key);
    members.set(key, { episode, bytes });
    for (const [oldest, member] of members) {
      if (memberBytes <= MEMBER_MEMORY) break;
      members.delete(oldest);
      memberBytes -= member.bytes;
    }
    return episode;
  }
}
