import { getOrInsert } from '../../../collections';
import { SightTables } from '../../../grid/sight-tables';
import { Rule, Table } from './codes';
import { type Kernel, write } from './kernel';
import type { Level } from './level';

const DEGREES_IN_EIGHTH = 45;

function rulesOf({ settings, map, hasHazards, isSplit }: Level): Record<keyof typeof Rule, number> {
  const { survivor, zombie, spawning, stimuli, items } = settings;
  return {
    width: map.width,
    height: map.height,
    isOpen: Number(map.isOpen),
    hasCover: Number(map.hasCover),
    hasHazards: Number(hasHazards),
    isSplit: Number(isSplit),
    groundKinds: map.costs.length,
    turns: settings.turns,
    fullLife: survivor.fullLife,
    startLife: survivor.startLife,
    startAmmo: survivor.startAmmo,
    sightRange: survivor.sightRange,
    lookTurn: survivor.lookAngle / DEGREES_IN_EIGHTH,
    shareRange: survivor.shareRange,
    suicideWaits: survivor.suicideWaits,
    shotRange: survivor.weapon.range,
    shotDamage: survivor.weapon.damage,
    shotsPerTurn: survivor.weapon.attacksPerTurn,
    zombieLife: zombie.fullLife,
    biteRange: zombie.weapon.range,
    biteDamage: zombie.weapon.damage,
    bitesPerTurn: zombie.weapon.attacksPerTurn,
    medikitLife: items.medikitLife,
    ammoBoxRounds: items.ammoBoxRounds,
    startZombies: spawning.start.zombies,
    startMedikits: spawning.start.medikits,
    startAmmoBoxes: spawning.start.ammoBoxes,
    waveZombies: spawning.wave.zombies,
    waveMedikits: spawning.wave.medikits,
    waveAmmoBoxes: spawning.wave.ammoBoxes,
    waveInterval: spawning.interval,
    clearance: spawning.clearance,
    shotStimulus: stimuli.shot,
    targetStimulus: stimuli.target,
    moveStimulus: stimuli.move,
    presenceStimulus: stimuli.presence,
    stimulusRange: stimuli.range,
    stimulusAges: stimuli.fade.length,
    distanceInterval: settings.fitness.distanceInterval,
  };
}

/** A level's small tables, which a family's members would otherwise work out for every episode. */
const smallTables = new WeakMap<Level, readonly (readonly [Table, ArrayBufferView])[]>();

function smallTablesOf(level: Level): readonly (readonly [Table, ArrayBufferView])[] {
  const { survivor, zombie } = level.settings;
  const named = Object.entries(rulesOf(level));
  const rules = new Int32Array(named.length);
  for (const [name, value] of named) rules[Rule[name as keyof typeof Rule]] = value;
  const obstacles = level.kindsByFeature.flatMap((kind) =>
    kind ? [kind.stallChance, kind.survivorDamage, kind.zombieDamage] : [0, 0, 0],
  );
  const chances = [survivor, zombie].map(({ weapon }) => weapon.aim * weapon.precision);
  return [
    [Table.rules, rules],
    [Table.obstacles, Float64Array.from(obstacles)],
    [Table.hitChances, Float64Array.from(chances)],
    [Table.stimulusByAge, level.fading.byAge],
    [Table.stimulusByDistance, level.fading.byDistance],
    [Table.sidesAhead, level.sidesAhead],
    [Table.costs, level.map.costs],
  ];
}

/** Puts a level into the kernel, in place of the one that is there. */
export function loadLevel(kernel: Kernel, level: Level, before: Level | undefined): void {
  const { map } = level;
  const tables = getOrInsert(smallTables, level, smallTablesOf);
  for (const [table, array] of tables) write(kernel, table, array);
  write(kernel, Table.footing, level.footing);
  write(kernel, Table.innerSides, map.innerSides);
  write(kernel, Table.ground, map.ground);
  write(kernel, Table.features, level.features);
  write(kernel, Table.routeToExit, level.routeToExit);
  write(kernel, Table.boards, map.inside, map.opaque, map.walkable, level.landmarks);
  kernel.loadLevel();

  const { sightRange, sightAngle } = level.settings.survivor;
  const eye = before?.settings.survivor;
  if (eye?.sightRange === sightRange && eye.sightAngle === sightAngle) return;
  const { cones, shadows, concerns } = new SightTables(sightRange, sightAngle);
  write(kernel, Table.sight, cones, shadows, concerns);
  kernel.loadSight();
}
