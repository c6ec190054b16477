import { hasBit } from '../../../grid/board';
import { cellAt, NOWHERE, pointOf, STEP, xOf, yOf } from '../../../grid/cells';
import type { Point } from '../../../grid/drawing';
import { sideOnRoute } from '../../../grid/facing';
import { View } from '../../../grid/view';
import { NO_TARGET } from '../../controllers/plan';
import type { Match } from '../engine/match';
import { ACTION_NAMES, channelOf, GO_TO, WIELD } from '../engine/orders';
import { NOT_HELD, type Player } from '../engine/player';
import { PICKUPS, WEAPONS } from '../scenario/settings';
import type { PlannedAction, PlayerFrame, Shot, SpotFrame } from './frame';

/* These copy a match's present state out as plain data. Nothing that they read changes the match. */

export function spotsOf({ level, fullTurns, turn }: Match): SpotFrame[] {
  return Array.from(level.spotCells, (cell, spot) => ({
    ...pointOf(cell),
    kind: PICKUPS[level.spotKinds[spot]!]!,
    dueIn: Math.max(0, fullTurns[spot]! - turn),
  }));
}

export function playerOf(me: Player): Omit<PlayerFrame, 'decision'> {
  const { isAlive, facing, life, shield, episode: match } = me;
  const { frags, deaths, damageGiven, damageTaken } = me.tally;
  const held = WEAPONS.map((name, weapon) => [name, me.ammo[weapon]!] as const);
  const view = new View(match.level.sight);
  view.aim(me.cell, facing);
  for (const other of match.players) if (other !== me && other.isAlive) view.obstruct(other.cell);
  return {
    ...pointOf(me.cell),
    isAlive,
    facing,
    aim: { x: me.aimX, y: me.aimY },
    life,
    shield,
    weapon: WEAPONS[me.weapon]!,
    ammo: Object.fromEntries(held.filter(([, rounds]) => rounds !== NOT_HELD)),
    frags,
    deaths,
    damageGiven,
    damageTaken,
    plan: planOf(me),
    route: routeOf(me),
    noticed: match.players.map(({ index }) => {
      const { cell } = me.observations[index]!;
      return cell === NOWHERE ? undefined : pointOf(cell);
    }),
    visible: flags(match, (cell) => isAlive && view.sees(cell)),
    known: flags(match, (cell) => me.memory.knowledge.knows(cell)),
  };
}

export function shotOf(shooter: Player, victim: Player | undefined, damage: number): Shot {
  return {
    turn: shooter.episode.turn,
    player: shooter.index,
    weapon: WEAPONS[shooter.weapon]!,
    from: pointOf(shooter.cell),
    to: victim ? pointOf(victim.cell) : endOfShot(shooter),
    victim: victim?.index,
    damage,
  };
}

/** Where a shot that hit nobody ends. */
export function endOfShot({ cell, aimX, aimY, weapon, episode }: Player): Point {
  const { map, weapons } = episode.level;
  const pace = 4 * (Math.abs(aimX) + Math.abs(aimY));
  let end = pointOf(cell);
  for (let quarter = 1; quarter <= 4 * weapons[weapon]!.range; quarter++) {
    const next = { x: xOf(cell) + (aimX * quarter) / pace, y: yOf(cell) + (aimY * quarter) / pace };
    const [x, y] = [Math.round(next.x), Math.round(next.y)];
    if (!map.contains(x, y) || hasBit(map.opaque, cellAt(x, y))) break;
    end = next;
  }
  return end;
}

function planOf({ plan }: Player): PlannedAction[] {
  const actions = Array.from({ length: plan.length }, (_, index) => plan.actionAt(index));
  const lastOn = new Map(actions.map((action, index) => [channelOf(action), index]));
  return actions.map((action, index) => {
    const [channel, target] = [channelOf(action), plan.targetAt(index)];
    const step = {
      name: ACTION_NAMES[action]!,
      isOverridden: channel !== undefined && lastOn.get(channel) !== index,
    };
    if (action === WIELD) return { ...step, weapon: WEAPONS[target]! };
    return target === NO_TARGET ? step : { ...step, target: pointOf(target) };
  });
}

function routeOf({ cell, orders, memory, isAlive, episode }: Player): Point[] {
  const route: Point[] = [];
  if (!isAlive || episode.turn === 0 || orders.move !== GO_TO) return route;
  const goal = orders.moveTarget;
  for (
    let sides = memory.routes.firstSteps(cell, goal);
    sides !== 0;
    sides = memory.routes.firstSteps(cell, goal)
  ) {
    cell += STEP[sideOnRoute(sides, cell, goal)]!;
    route.push(pointOf(cell));
  }
  return route;
}

function flags({ level }: Match, holds: (cell: number) => boolean): Uint8Array {
  const { width, height } = level.map;
  const result = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (holds(cellAt(x, y))) result[y * width + x] = 1;
  }
  return result;
}
