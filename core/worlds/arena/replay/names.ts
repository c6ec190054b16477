import { NOWHERE } from '../../../grid/cells';
import { numberedApart } from '../../../wording';
import { type Describer, valueOnCell } from '../../controllers/tracing';
import type { Person, Rival } from '../../world';
import type { Player } from '../engine/player';
import { PICKUP_LABELS, WEAPONS } from '../scenario/settings';

/** Puts the arena's values into words, given the name in each seat. */
export function describerOf(names: readonly string[]): Describer<Player> {
  return ({ type, id }, now) => {
    const number = Number(id);
    if (type === 'position') return valueOnCell(number);
    if (type === 'weapon') return { kind: 'value', text: PICKUP_LABELS[WEAPONS[number]!] };
    const seen = number === now?.me.index ? now.me : now?.me.observations[number];
    return !seen || seen.cell === NOWHERE
      ? { kind: 'value', text: names[number]! }
      : valueOnCell(seen.cell, () => names[number]!);
  };
}

/** Opponents of one name are numbered. */
export function namesOf(rivals: readonly Rival[], team: number, person?: Person): string[] {
  const own = Array.from({ length: team }, (_, seat) => (seat === 0 && person?.name) || 'Player');
  const names = [...own, ...rivals.flatMap(({ name, program }) => program.trees.map(() => name))];
  return numberedApart(names);
}
