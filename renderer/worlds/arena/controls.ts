import type { Point } from '#core/grid/drawing';
import { capitalised } from '#core/wording';
import { type Sight, UNSEEN } from '#core/worlds/arena/replay/sight';
import { MAP_SYMBOLS, type WeaponName, WEAPONS } from '#core/worlds/arena/scenario/settings';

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
  ['W A S D', 'Move'],
  ['Mouse, arrows', 'Aim'],
  ['Click, Space', 'Fire'],
  ['F', 'Aim at the nearest in view'],
  ['1 to 9, wheel', 'Change weapon'],
  ['Right click', 'Walk there'],
  ['Q E', 'Strafe left, right'],
  ['X', 'Back away'],
  ['Z C', 'Look left, right'],
  ['P, Esc', 'Pause'],
];

const AROUND_THE_AIM: Readonly<Record<string, string>> = {
  KeyQ: 'StrafeLeft',
  KeyE: 'StrafeRight',
  KeyX: 'Avoid',
};
const LOOKS: Readonly<Record<string, string>> = { KeyZ: 'LookLeft', KeyC: 'LookRight' };
const LOCK = 'KeyF';
const TRIGGERS = ['Space', 'Click'];
const HELD = new Set([
  ...Object.keys({ ...LETTER_STEPS, ...ARROW_STEPS, ...AROUND_THE_AIM, ...LOOKS }),
  ...TRIGGERS,
  LOCK,
]);

/** Turns the keys and the mouse into one input a turn. */
export class Controls {
  /** Where the mouse aims, until a key takes the aim over. */
  private pointed: Point | undefined;
  private readonly held = new Set<string>();
  /** A tap that is over before the next turn still counts for it. */
  private readonly tapped = new Set<string>();
  private goal: Point | undefined;
  private weapon: WeaponName | undefined;

  /** It returns whether the key means anything. */
  press(code: string): boolean {
    const weapon = WEAPONS[Number(/^Digit(\d)$/.exec(code)?.[1]) - 1];
    if (weapon) this.weapon = weapon;
    if (!HELD.has(code)) return weapon !== undefined;
    if (code in ARROW_STEPS || code in LOOKS) this.pointed = undefined;
    if (code in LETTER_STEPS || code in AROUND_THE_AIM) this.goal = undefined;
    if (!this.held.has(code)) this.tapped.add(code);
    this.held.add(code);
    return true;
  }

  release(code: string): void {
    this.held.delete(code);
  }

  releaseAll(): void {
    this.held.clear();
    this.tapped.clear();
  }

  point(cell: Point | undefined): void {
    this.pointed = cell;
  }

  click(button: number, cell: Point): void {
    if (button === MOUSE.left) this.press('Click');
    else if (button === MOUSE.right) this.goal = cell;
  }

  /** Goes to the next or the previous of the weapons that are held. */
  cycleWeapon({ me }: Sight, by: number): void {
    const held = WEAPONS.filter((weapon) => weapon in me.ammo);
    this.weapon = held.at((held.indexOf(this.weapon ?? me.weapon) + by) % held.length);
  }

  takeInput(sight: Sight): string {
    const keys = [...new Set([...this.held, ...this.tapped])];
    const { weapon } = this;
    this.tapped.clear();
    this.weapon = undefined;
    if (!sight.me.isAlive || isSame(this.goal, sight.me)) this.goal = undefined;
    if (!sight.me.isAlive) return '';
    const target = this.target(sight, keys);
    const actions = [
      this.move(sight, keys, target),
      target ? order('Aim', target) : keys.map((key) => LOOKS[key]).findLast(Boolean),
      weapon && `(Wield ${capitalised(weapon)})`,
      TRIGGERS.some((key) => keys.includes(key)) && 'Fire',
    ].filter((action) => typeof action === 'string');
    return actions.length > 1 ? `(Do ${actions.join(' ')})` : (actions[0] ?? '');
  }

  private target({ me, seen, map }: Sight, keys: readonly string[]): Point | undefined {
    const arrows = keys.flatMap((key) => ARROW_STEPS[key] ?? []);
    const target =
      (keys.includes(LOCK) ? nearestTo(me, seen) : undefined) ??
      (arrows.length > 0 ? arrows.reduce(plus, me) : this.pointed);
    return target && map[target.y]?.[target.x] && !isSame(target, me) ? target : undefined;
  }

  private move(sight: Sight, keys: readonly string[], target?: Point): string | undefined {
    const { me, map, turn } = sight;
    const sidestep = keys.map((key) => AROUND_THE_AIM[key]).findLast(Boolean);
    const ahead = plus(me, { x: Math.sign(me.aim.x), y: Math.sign(me.aim.y) });
    if (sidestep) return order(sidestep, target ?? ahead);
    const isOpen = ({ x, y }: Point): boolean =>
      map[y]?.[x] === MAP_SYMBOLS.floor || map[y]?.[x] === UNSEEN;
    const steps = keys
      .flatMap((key) => LETTER_STEPS[key] ?? [])
      .map((step) => plus(me, step))
      .filter(isOpen);
    // Nobody steps diagonally, so two keys take turns, and slide along a wall.
    const to = steps[turn % steps.length] ?? this.goal;
    return to && order('GoTo', to);
  }
}
