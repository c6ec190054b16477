import type { EpisodeTable, Measure, World } from '../../world';
import type { Settings } from '../scenario/schema';
import { PICKUP_LABELS, WEAPONS } from '../scenario/settings';
import type { Match } from './match';

const amount = (key: string, label: string, group?: string): Measure => ({
  key,
  label,
  kind: 'amount',
  group,
});

/** A player wins with more frags than any other, and draws with as many as the best of them. */
export const MEASURES: readonly Measure[] = [
  { key: 'won', label: 'Won', kind: 'outcome', tone: 'good' },
  { key: 'drew', label: 'Drew', kind: 'outcome', tone: 'even' },
  { key: 'lost', label: 'Lost', kind: 'outcome', tone: 'bad' },
  { ...amount('frags', 'Frags'), better: 'higher' },
  { ...amount('deaths', 'Deaths'), better: 'lower' },
  { ...amount('damageGiven', 'Damage given'), better: 'higher' },
  { ...amount('damageTaken', 'Damage taken'), better: 'lower' },
  amount('smallShields', 'Small shields', 'Shields picked up'),
  amount('largeShields', 'Large shields', 'Shields picked up'),
  ...WEAPONS.map((name) => amount(`${name}Turns`, PICKUP_LABELS[name], 'Turns holding')),
];

const COLUMN = {
  frags: 3,
  deaths: 4,
  given: 5,
  taken: 6,
  smallShields: 7,
  largeShields: 8,
  holding: 9,
} as const;

export const DESCRIPTORS: World['descriptors'] = [
  { measure: 'frags', edges: [0.5, 2, 5, 9, 14, 20, 27, 35] },
  { measure: 'deaths', edges: [5, 10, 16, 24, 34] },
];

export function emptyTable(agents: number, matches: number): EpisodeTable {
  const values = new Float64Array(matches * agents * MEASURES.length);
  return { agents, turns: new Int32Array(matches), values };
}

/** Writes the measures of the first `table.agents` players of a finished match into a table. */
export function record({ players, turn }: Match, table: EpisodeTable, index: number): void {
  table.turns[index] = turn;
  players.slice(0, table.agents).forEach((me, seat) => {
    const { frags, deaths, damageGiven, damageTaken, smallShields, largeShields, turnsHolding } =
      me.tally;
    const rival = Math.max(
      ...players.filter((other) => other !== me).map(({ tally }) => tally.frags),
    );
    const row = (index * table.agents + seat) * MEASURES.length;
    table.values[row + 1 - Math.sign(frags - rival)] = 1;
    table.values.set(
      [frags, deaths, damageGiven, damageTaken, smallShields, largeShields],
      row + COLUMN.frags,
    );
    table.values.set(turnsHolding, row + COLUMN.holding);
  });
}

type Score = (at: (column: number) => number) => number;

const SCORES: Readonly<Record<Settings['objective'], Score>> = {
  damage: (at) =>
    at(COLUMN.given) - at(COLUMN.taken) / 10 + 50 * at(COLUMN.frags) - 5 * at(COLUMN.deaths),
  frags(at) {
    const [frags, deaths] = [at(COLUMN.frags), at(COLUMN.deaths)];
    const surplus = Math.max(0, at(COLUMN.given) - at(COLUMN.taken));
    const shields = at(COLUMN.largeShields) + at(COLUMN.smallShields) / 2;
    return (frags >= deaths ? frags - deaths : frags / deaths) + shields + logarithm(1 + surplus);
  },
};

/** Engines may differ in a logarithm's last digit, and a run must not. */
const logarithm = (value: number): number => Math.round(Math.log(value) * 1e6) / 1e6;

export function fitnessOf(
  { agents, turns, values }: EpisodeTable,
  objective: Settings['objective'],
): Float64Array {
  return new Float64Array(turns.length).map((_, match) => {
    let sum = 0;
    for (let agent = 0; agent < agents; agent++) {
      const row = (match * agents + agent) * MEASURES.length;
      sum += SCORES[objective]((column) => values[row + column]!);
    }
    return sum / agents;
  });
}

/** No match comes near these: they allow for the heaviest hit and a death on every turn. */
export function fitnessRangeOf({
  objective,
  turns,
  weapons,
}: Settings): [least: number, greatest: number] {
  const hit = Math.max(...Object.values(weapons).map(({ damage }) => damage));
  if (objective === 'frags') return [0, 2 * turns + Math.ceil(Math.log(1 + hit * turns))];
  return [-(hit + 5) * turns, (hit + 50) * turns];
}

/** About what a player scores who frags every ten seconds and never dies. */
export function fitnessScaleFor({ objective, turns, player }: Settings): number {
  return (turns / 100) * (objective === 'frags' ? 1.5 : player.life + 50);
}
