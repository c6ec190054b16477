import { expand, type Program } from '#core/language/program/program';
import { fold } from '#core/random';
import { below, keyOf, turnRoll } from '#core/worlds/controllers/random-streams';
import { ENTRANCE, EXIT, GUESSES, Purpose, Stream } from '#core/worlds/left4sim/engine/codes';
import { OUTCOMES, type Settings, type Spawns } from '#core/worlds/left4sim/scenario/settings';

import { carryOut, emit, hurt, roll, strike, tryMove } from './act';
import { Decision } from './decide';
import { isWalkable, manhattan, neighbours, routeLengths, visibleCells } from './geometry';
import {
  activeSurvivors,
  agentOn,
  type Cell,
  type State,
  type Survivor,
  type Zombie,
} from './state';

/** Plays an episode, and shows the state at the start and after each turn. */
export function* referenceEpisode(
  settings: Settings,
  program: Program,
  seed: number,
): Generator<State> {
  const state = begin(settings, program, seed);
  yield state;
  while (state.turn < settings.turns && activeSurvivors(state).length > 0) {
    state.turn++;
    for (const zombie of state.zombies) playZombie(state, zombie);
    if (state.turn % settings.spawning.interval === 0) spawn(state, settings.spawning.wave);
    for (const me of activeSurvivors(state)) playSurvivor(state, me);
    yield state;
  }
}

/** A survivor's measures, in the order of the world's. */
export function referenceMeasures(state: State, me: Survivor): number[] {
  const toExit = (from: Cell): number => {
    const lengths = [...routeLengths(state, from, () => true)];
    return Math.min(...lengths.filter(([cell]) => cell.symbol === 'X').map(([, length]) => length));
  };
  const closest = Math.min(...[...new Set(me.sampled)].map(toExit));
  const share = closest === Infinity ? 1 : closest / toExit(me.start);
  return [
    ...OUTCOMES.map((outcome) => Number(outcome === (me.outcome ?? 'survived'))),
    me.kills,
    me.outcome === 'escaped' ? 0 : share,
    1 - Math.max(0, me.life) / state.settings.survivor.fullLife,
  ];
}

function begin(settings: Settings, program: Program, seed: number): State {
  const kinds = Object.values(settings.obstacles);
  const rows = settings.map.map((row, y) =>
    Array.from(row, (symbol, x): Cell => {
      return { x, y, symbol, obstacle: kinds.find((kind) => kind.symbol === symbol) };
    }),
  );
  const cells = rows.flat();
  if (settings.doors.random) drawDoors(rows, settings.doors.leastDistance, seed);
  const entrances = cells.filter(({ symbol }) => symbol === 'S');
  const spare = cells
    .filter((cell) => isWalkable(cell) && !'SX'.includes(cell.symbol))
    .toSorted((a, b) => manhattan(a, entrances[0]!) - manhattan(b, entrances[0]!));
  if (settings.doors.random) {
    const joined = joinedTo(rows, entrances[0]!);
    spare.sort((a, b) => Number(joined.has(b)) - Number(joined.has(a)));
  }
  const vars = program.declarations.filter((each) => each.kind === 'var');
  const team = expand(program).map((tree, index): Survivor => {
    const cell = [...entrances, ...spare][index]!;
    const key = keyOf(seed, Stream.survivor, index);
    return {
      kind: 'survivor',
      key,
      tree,
      start: cell,
      cell,
      sampled: [cell],
      facing: below(fold(turnRoll(key, 0), Purpose.facing), 8),
      life: settings.survivor.startLife,
      ammo: settings.survivor.startAmmo,
      kills: 0,
      waits: 0,
      plan: [],
      memory: new Map(),
      attacked: new Set(),
      vars: new Map(vars.map(({ name, initial }) => [name, initial])),
    };
  });
  const state = {
    settings,
    seed,
    rows,
    cells,
    team,
    zombies: [],
    zombiesBorn: 0,
    emissions: [],
    turn: 0,
  };
  spawn(state, settings.spawning.start);
  return state;
}

function joinedTo(rows: State['rows'], start: Cell): Set<Cell> {
  const joined = new Set([start]);
  for (const cell of joined) {
    for (const next of neighbours({ rows }, cell).filter(isWalkable)) joined.add(next);
  }
  return joined;
}

function drawDoors(rows: State['rows'], leastDistance: number, seed: number): void {
  const floor = rows.flat().filter(({ obstacle }) => !obstacle);
  const exitsFor = (start: Cell): Cell[] => {
    const joined = joinedTo(rows, start);
    return floor.filter((cell) => joined.has(cell) && manhattan(cell, start) >= leastDistance);
  };
  const draw = (from: readonly Cell[], member: number): Cell =>
    from[below(keyOf(seed, Stream.doors, member), from.length)]!;
  const entrance = draw(
    floor.filter((cell) => exitsFor(cell).length > 0),
    ENTRANCE,
  );
  const exit = draw(exitsFor(entrance), EXIT);
  for (const cell of floor) cell.symbol = cell === entrance ? 'S' : cell === exit ? 'X' : '.';
}

function spawn(state: State, counts: Spawns): void {
  const { cells, seed, settings } = state;
  [counts.zombies, counts.medikits, counts.ammoBoxes].forEach((count, kind) => {
    const isFree = (cell: Cell): boolean =>
      activeSurvivors(state).every(
        (me) => manhattan(me.cell, cell) >= settings.spawning.clearance,
      ) &&
      (kind === 0 ? isWalkable(cell) && !agentOn(state, cell) : cell.symbol === '.' && !cell.item);
    for (let index = 0; index < count; index++) {
      const key = fold(fold(keyOf(seed, Stream.spawning, kind), state.turn), index);
      const draw = (from: readonly Cell[], nth: number): Cell | undefined =>
        from[below(fold(key, nth), from.length)];
      const guesses = Array.from({ length: GUESSES }, (_, nth) => draw(cells, nth)!);
      const cell = guesses.find(isFree) ?? draw(cells.filter(isFree), GUESSES);
      if (!cell) continue;
      if (kind > 0) {
        cell.item = kind === 1 ? 'medikit' : 'ammoBox';
      } else {
        const zombieKey = keyOf(seed, Stream.zombie, state.zombiesBorn++);
        state.zombies.push({
          kind: 'zombie',
          key: zombieKey,
          cell,
          life: settings.zombie.fullLife,
        });
      }
    }
  });
}

/** Scaled by a multiple of every divisor that the tests use, to compare exactly. */
function fieldAt({ settings, emissions, turn }: State, cell: Cell): number {
  const { range, fade } = settings.stimuli;
  let sum = 0;
  for (const emission of emissions) {
    const divisor = fade[turn - 1 - emission.turn];
    const away = manhattan(cell, emission.cell);
    if (divisor && away <= range) sum += (emission.strength * 420 * 60) / (1 + away) / divisor;
  }
  return sum;
}

function playZombie(state: State, zombie: Zombie): void {
  const { weapon } = state.settings.zombie;
  const here = fieldAt(state, zombie.cell);
  const choices = [...neighbours(state, zombie.cell).filter(isWalkable), zombie.cell]
    .map((cell) => ({ cell, field: fieldAt(state, cell) }))
    .filter(({ field }) => field >= here);
  const total = choices.reduce((sum, { field }) => sum + field, 0);
  const first = turnRoll(zombie.key, state.turn);
  let rest = below(first, total);
  const chosen =
    total === 0
      ? choices[below(first & ~255, choices.length)]
      : choices.find(({ field }) => (rest -= field) < 0);
  tryMove(state, zombie, chosen?.cell);
  for (let nth = 0; nth < weapon.attacksPerTurn; nth++) {
    const near = activeSurvivors(state).filter(
      (me) => manhattan(me.cell, zombie.cell) <= weapon.range,
    );
    const prey = near[below(roll(state, zombie, Purpose.prey + nth), near.length)];
    if (prey && strike(state, zombie, prey, weapon, nth)) prey.attacker = zombie.cell;
  }
  hurt(state, zombie, zombie.cell.obstacle?.zombieDamage ?? 0);
}

function playSurvivor(state: State, me: Survivor): void {
  const visible = visibleCells(state, me);
  for (const cell of visible) me.memory.set(cell, cell.item);
  const decision = new Decision(state, me, visible);
  me.lastEnemy = decision.agentNamed('NearestEnemy')?.cell ?? me.lastEnemy;
  if (me.plan.length === 0) decision.makePlan();
  carryOut(state, me, me.plan.shift()!, visible);
  me.attacked.clear();
  if (!me.outcome) hurt(state, me, me.cell.obstacle?.survivorDamage ?? 0);
  if (me.outcome) return;
  emit(state, me.cell, state.settings.stimuli.presence);
  if (state.turn % state.settings.fitness.distanceInterval === 0) me.sampled.push(me.cell);
}
