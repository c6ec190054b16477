import type { Survivor } from './survivor';

/** What a mind draws on, as bits. The engine keeps up only what some mind could ever ask for. */
export const NEEDS = {
  nothing: 0,
  /** The agents in view when it decides. */
  agents: 1,
  /** The remembered map. */
  map: 2,
  /** Where enemies were last seen, which takes a look on every turn. */
  sightings: 4,
  /** Routes, which depend on the remembered map only where there are obstacles. */
  routes: 8,
  /** It may pass its map on, so it must remember whatever an ally needs. */
  sharing: 16,
  everything: 31,
} as const;

/** Whatever fills a survivor's seat: a compiled tree, or a person's key presses. */
export interface Mind {
  readonly needs: number;
  /** Readies it for a new episode. */
  reset(): void;
  /** Adds at least one action to the survivor's empty plan, and changes nothing in the world. */
  decide(me: Survivor): void;
}
