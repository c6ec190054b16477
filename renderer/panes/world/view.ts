import type { ComponentType } from 'react';

import type { Game } from '#core/play/game';
import type { Scenario, Seat, World } from '#core/worlds/world';

import type { ReplayMaker } from './replay-view';
import type { ScenarioAdapter } from './scenario-adapter';

/** A tree that plays beside or against a person. */
export interface Bot {
  readonly name: string;
  readonly tree: string;
}

/** The game that a person is playing. */
export interface LiveGame {
  readonly scenario: Scenario;
  readonly seat: Seat;
  /** By seat, as the player may know them. */
  readonly names: readonly string[];
  readonly isSaving: boolean;
  /** Why the game could not be archived. */
  readonly fault: string | undefined;
  play(input: string): void;
  /** Ends the game here and archives it. */
  end(): Promise<void>;
  discard(): void;
}

/** Who plays a new game, and where. */
export interface LineUp extends Pick<Game, 'scenario' | 'allies'> {
  /** The name in each seat after the person's. */
  readonly company: readonly string[];
}

/** How a person plays in a world. */
export interface PlayMode {
  /** A sentence for the form of a new game. */
  readonly summary: string;
  /** What the bots are to the player. Opponents' names can be hidden. */
  readonly role: 'opponents' | 'allies';
  /** The choices of a game's length in seconds, if it has one. At 0, the scenario decides. */
  readonly lengths?: readonly (readonly [seconds: number, label: string])[];
  /** Those who play unless the person chooses others. */
  botsIn(scenario: Scenario): readonly Bot[];
  /** Throws an `InputError` if these cannot play. */
  lineUp(scenario: Scenario, bots: readonly Bot[], seconds: number): LineUp;
  readonly Screen: ComponentType<{ readonly game: LiveGame }>;
  /** How an opponent looks on the map, which is what a player remembers of an unnamed one. */
  readonly OpponentMark?: ComponentType<{ readonly opponent: number }>;
}

/** All that the window knows of a world, beyond what the core tells it. */
export interface WorldView {
  readonly world: World;
  readonly replay: ReplayMaker;
  readonly scenarios: ScenarioAdapter;
  /** Without it, only trees play in this world. */
  readonly play?: PlayMode;
}
