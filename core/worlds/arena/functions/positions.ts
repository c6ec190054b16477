import { cellAt, distance, NOWHERE, STEP, STRIDE, xOf, yOf } from '../../../grid/cells';
import { sideOnRoute } from '../../../grid/facing';
import { PLAIN_COST } from '../../../grid/grid-map';
import { fold } from '../../../random';
import { binary, type Implementations, MISSING, TRUE } from '../../controllers/evaluator';
import { fractionOf, purposeOf } from '../../controllers/random-streams';
import type { Player } from '../engine/player';
import { ofThing, ofThingAndNumber, reading } from './builders';

const SCATTER = purposeOf('Scatter');

/** No two cells are farther apart, so any greater reach means the same. */
const FARTHEST = 2 * STRIDE;

/** Any nearer, a corner is already passed. */
const NEAREST_CORNER = 3;

const withinReach = (amount: number): number => Math.max(-FARTHEST, Math.min(FARTHEST, amount));

const locationOf = (me: Player, agent: number): number =>
  agent === me.index ? me.cell : me.observations[agent]!.cell;

/** A cell, moved by some number of the same step. */
function shifted(me: Player, cell: number, step: number, times: number): number {
  const dy = Math.trunc(step / STRIDE);
  return me.episode.level.cellNear(
    xOf(cell) + (step - dy * STRIDE) * times,
    yOf(cell) + dy * times,
  );
}

function ahead(me: Player, agent: number, turns: number): number {
  const cell = locationOf(me, agent);
  if (cell === NOWHERE) return MISSING;
  const seen = me.observations[agent]!;
  const slot = seen.slotOf(1, me.episode.turn);
  const step = agent === me.index ? me.step : slot < 0 ? 0 : seen.steps[slot]!;
  return shifted(me, cell, step, withinReach(turns));
}

function copiedStep(me: Player, agent: number, turnsAgo: number): number {
  const seen = me.observations[agent]!;
  const slot = seen.slotOf(turnsAgo, me.episode.turn);
  return slot < 0 ? MISSING : shifted(me, me.cell, seen.steps[slot]!, 1);
}

/** Its aim, reflected in a mirror halfway between the two, and as long as the gap between them. */
function reflectedAim(me: Player, agent: number, turnsAgo: number): number {
  const seen = me.observations[agent]!;
  const slot = seen.slotOf(turnsAgo, me.episode.turn);
  if (slot < 0 || seen.cell === NOWHERE || seen.cell === me.cell) return MISSING;
  const [gapX, gapY] = [xOf(seen.cell) - xOf(me.cell), yOf(seen.cell) - yOf(me.cell)];
  const [aimX, aimY] = [seen.aimXs[slot]!, seen.aimYs[slot]!];
  const gap = gapX * gapX + gapY * gapY;
  const along = (2 * (aimX * gapX + aimY * gapY)) / gap;
  const scale = Math.sqrt(gap / (aimX * aimX + aimY * aimY));
  return me.episode.level.cellNear(
    xOf(me.cell) + (aimX - along * gapX) * scale,
    yOf(me.cell) + (aimY - along * gapY) * scale,
  );
}

function scatter(me: Player, cell: number, reach: number): number {
  const roll = me.roll(SCATTER);
  const stray = (axis: number): number =>
    (2 * fractionOf(fold(roll, axis)) - 1) * withinReach(reach);
  return me.episode.level.cellNear(xOf(cell) + stray(0), yOf(cell) + stray(1));
}

function along(me: Player, goal: number, steps: number): number {
  let { cell } = me;
  for (let taken = 0; taken < Math.round(steps) && cell !== goal; taken++) {
    const sides = me.memory.routes.firstSteps(cell, goal);
    if (sides === 0) return MISSING;
    cell += STEP[sideOnRoute(sides, cell, goal)]!;
  }
  return cell;
}

function nearestBoundary({ cell, memory }: Player): number {
  const ties = memory.routes.nearest(cell, memory.knowledge.boundary(cell));
  return ties.count === 0 ? MISSING : ties.at(0);
}

function nearestCorner({ cell, view, episode }: Player): number {
  let nearest = MISSING;
  let least = Infinity;
  for (const corner of episode.level.corners) {
    const away = distance(corner, cell);
    if (away < NEAREST_CORNER || away >= least || !view.sees(corner)) continue;
    nearest = corner;
    least = away;
  }
  return nearest;
}

/** The functions that choose places or measure between them. */
export const POSITION_FUNCTIONS: Implementations<Player> = {
  Here: reading((me) => me.cell),
  AgentLocation: ofThing(MISSING, locationOf),
  Ahead: ofThingAndNumber(MISSING, ahead),
  CopiedStep: ofThingAndNumber(MISSING, copiedStep),
  ReflectedAim: ofThingAndNumber(MISSING, reflectedAim),
  Scatter: ofThingAndNumber(MISSING, scatter),
  Along: ofThingAndNumber(MISSING, along),
  NearestBoundary: reading(nearestBoundary),
  NearestCorner: reading(nearestCorner),
  StalestSpot: reading((me) => me.memory.stalestSpot()),
  Cell: binary(0, (across, down) => (me) => {
    const x = Math.round(across(me));
    const y = Math.round(down(me));
    return me.episode.level.map.contains(x, y) ? cellAt(x, y) : MISSING;
  }),

  Exists: ofThing(MISSING, () => TRUE),
  Distance: binary(0, (from, to) => (me) => {
    const a = from(me);
    const b = to(me);
    return a === MISSING || b === MISSING ? NaN : distance(a, b);
  }),
  RouteLength: ofThing(NaN, (me, cell) => me.memory.routes.length(me.cell, cell) / PLAIN_COST),
};
