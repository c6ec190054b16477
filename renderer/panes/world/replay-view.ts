import type { ReactNode } from 'react';

import type { Node } from '#core/language/program/node';
import type { Program } from '#core/language/program/program';
import type { Decision, Point } from '#core/tracing/decision';
import type { EpisodeTable, Person, Scenario } from '#core/worlds/world';

/** Something that can be drawn over the map, or left out. */
export interface Layer {
  readonly id: string;
  readonly label: string;
  readonly shownAtFirst: boolean;
}

/** How a turn is being looked at. */
export interface Viewing {
  readonly layers: ReadonlySet<string>;
  /** The member of the team whose view and memory are shown. With none, they all are. */
  readonly agent?: number;
}

/** A member of the team on one turn. */
export interface AgentView extends Point {
  readonly name: string;
  readonly status: ReactNode;
  /** Its episode ended on an earlier turn, so its decision is only the last that it made. */
  readonly isOut: boolean;
  readonly decision: Decision | undefined;
  /** The actions that the decision planned, in words, and the place of the last one taken. */
  readonly plan: readonly string[];
  readonly step: number;
  /** Where a whole plan happens in one turn: the places of the steps that a later one overrode. */
  readonly overridden?: ReadonlySet<number>;
  /** What its `var`s hold. */
  readonly vars?: Readonly<Record<string, number>>;
}

/** One turn of an episode, ready to be shown. */
export interface FrameView {
  readonly agents: readonly AgentView[];
  /** Those whom the team plays against. They are listed with it, but have no decisions to show. */
  readonly opponents?: readonly Pick<AgentView, 'name' | 'status'>[];
  /** Draws it with the map's corner at the origin, and `scale` device pixels to a cell. */
  draw(context: CanvasRenderingContext2D, scale: number, viewing: Viewing): void;
  /** What there is to say of a cell and of whatever is on it, a line for each. */
  describe(cell: Point, agent?: number): string[];
}

/** The place of the first member that is still in play. */
export function firstInPlay(agents: readonly AgentView[]): number {
  return Math.max(
    0,
    agents.findIndex(({ isOut }) => !isOut),
  );
}

/** Something that happened, for the timeline. */
export interface Marker {
  readonly turn: number;
  readonly label: string;
  readonly symbol: string;
  /** The name of a colour token. */
  readonly colour: string;
  /** It decided the episode, so it stands out and is never thinned away. */
  readonly major: boolean;
}

/** An episode as the player sees it, whatever its world. */
export interface ReplayView {
  /** In cells. */
  readonly width: number;
  readonly height: number;
  readonly lastTurn: number;
  readonly table: EpisodeTable;
  readonly layers: readonly Layer[];
  readonly markers: readonly Marker[];
  /** List items that explain what is drawn. */
  legend(layers: ReadonlySet<string>): ReactNode;
  /** Draws the bare terrain, as `FrameView.draw` does. */
  drawMap(context: CanvasRenderingContext2D, scale: number): void;
  frameAt(turn: number): FrameView;
  /** The same text in two replays when their teams take the same actions on that turn. */
  actsAt(turn: number): string;
  /** The turns on which any of these nodes of the program ran, in order. */
  turnsRunning(nodes: ReadonlySet<Node>): number[];
}

/** A person who played sits before the program's trees. */
export type ReplayMaker = (
  scenario: Scenario,
  program: Program,
  seed: number,
  person?: Person,
  /** Of the team's seats, in place of the world's own. */
  teamNames?: readonly string[],
  /** The player stopped the episode, so to reach its last turn is no outcome. */
  endedEarly?: boolean,
) => ReplayView;
