import type { Point } from '#core/grid/drawing';
import type { Sight } from '#core/worlds/left4sim/replay/sight';

import {
  ARROW_STEPS,
  type Control,
  isSame,
  LETTER_STEPS,
  MOUSE,
  nearestTo,
  order,
  plus,
} from '../../panes/world/inputs';

export const CONTROLS: readonly Control[] = [
  ['W A S D, arrows', 'Turn that way, then step'],
  ['With Shift', 'Face that way'],
  ['Click', 'Walk there, or attack'],
  ['Right click', 'Face there'],
  ['F', 'Attack the nearest zombie'],
  ['X', 'Avoid the nearest zombie'],
  ['Q E', 'Look left, right'],
  ['R', 'Explore'],
  ['G', 'Share maps with an ally'],
  ['Space', 'Wait'],
];

/** An input for the turn, or why the key does nothing now, which costs no turn. */
export type Intent = { readonly input: string } | { readonly refusal: string };

/** In cells. With a zombie this near, each step is the player's to choose. */
const CLOSE = 4;
const NO_ZOMBIE = { refusal: 'No zombie is in sight.' };

function stepTo(cell: Point, action: 'GoTo' | 'Face', { map }: Sight): Intent {
  const isOnMap = cell.x >= 0 && cell.y >= 0 && cell.x < map.width && cell.y < map.height;
  if (!isOnMap) return { refusal: 'That is the edge of the map.' };
  const obstacle = map.terrain[cell.y * map.width + cell.x];
  if (action === 'GoTo' && obstacle?.blocksMovement)
    return { refusal: `The ${obstacle.name} is in the way.` };
  return { input: order(action, cell) };
}

export function intentOfKey(code: string, withShift: boolean, sight: Sight): Intent | undefined {
  const { me, zombies, allies, lastEnemy } = sight;
  const step = LETTER_STEPS[code] ?? ARROW_STEPS[code];
  if (step) return stepTo(plus(me, step), withShift ? 'Face' : 'GoTo', sight);
  const zombie = nearestTo(me, zombies);
  const threat = zombie ?? lastEnemy;
  const intents: Record<string, Intent> = {
    KeyF: zombie ? { input: order('Attack', zombie) } : NO_ZOMBIE,
    KeyX: threat ? { input: order('Avoid', threat) } : NO_ZOMBIE,
    KeyQ: { input: 'LookLeft' },
    KeyE: { input: 'LookRight' },
    KeyR: { input: '(GoTo NearestBoundary)' },
    KeyG:
      allies.length > 0
        ? { input: `(ShareMap ${withShift ? 'Farthest' : 'Nearest'}Ally)` }
        : { refusal: 'No ally is in sight.' },
    Space: { input: '' },
  };
  return intents[code];
}

export function intentOfClick(button: number, cell: Point, sight: Sight): Intent | undefined {
  if (isSame(cell, sight.me)) return undefined;
  if (button === MOUSE.right) return stepTo(cell, 'Face', sight);
  if (button !== MOUSE.left) return undefined;
  const isZombie = sight.zombies.some((zombie) => isSame(zombie, cell));
  return isZombie ? { input: order('Attack', cell) } : stepTo(cell, 'GoTo', sight);
}

/** A walk goes on by itself only while there is nothing new to decide on. */
export function mayWalkOn(goal: Point, before: Sight, { me, zombies, bites }: Sight): boolean {
  const isCalm = bites.length === 0 && zombies.length <= before.zombies.length;
  const zombie = nearestTo(me, zombies);
  const isClear = !zombie || Math.hypot(zombie.x - me.x, zombie.y - me.y) > CLOSE;
  // Turning to face a step takes a turn of its own.
  const hasAdvanced = !isSame(me, before.me) || me.facing !== before.me.facing;
  return isCalm && isClear && hasAdvanced && !isSame(me, goal);
}
