import { required } from '#core/errors';
import type { Game } from '#core/play/game';
import type { Answer } from '#core/study/ballot';
import type { StudyMatch } from '#core/study/clips';
import { stockBot } from '#core/worlds/arena/scenario/opponents';
import { ARENA, ArenaScenario } from '#core/worlds/arena/world';

/** The votes of 61 judges, from Álvaro Gutiérrez Rodríguez's thesis (Universidad de Málaga, 2017). */
export const TALLY_2017 = `clip,first_player,second_player,first,second,both,neither,dont_know,no_sense
1,Human,MirrorbotEvo,25,9,14,9,2,2
2,Nizorbot,Mizorbot,29,15,5,8,1,3
3,Human,Nizorbot,30,15,8,5,2,1
4,Mirzorbot,MirrorbotEvo,20,17,13,8,0,3
5,Human,Mirrorbot,21,14,15,8,2,1
6,Mizorbot,Mirrorbot,20,12,6,10,7,6
7,Human,Mirzorbot,28,5,13,9,4,2
`;

export const bot = (stock: string, name = stock) => ({ ...required(stockBot(stock)), name });

export function arenaWith(turns: number, ...opponents: { name: string; tree: string }[]) {
  const { settings } = ARENA.scenario('arena') as ArenaScenario;
  return new ArenaScenario({ ...settings, turns, opponents });
}

export function botMatch(
  seed: number,
  turns: number,
  first = bot('Expert'),
  second = bot('Mirror'),
): StudyMatch {
  return { label: `Match ${seed}`, scenario: arenaWith(turns, second).json, seed, first };
}

export function shortGame(name = 'Ana'): Game {
  const inputs = ['LookLeft', '', '(Do (GoTo (Cell 9 9)) Fire)'];
  const scenario = arenaWith(inputs.length, bot('Expert')).json;
  return {
    world: 'arena',
    rulesVersion: 1,
    scenario,
    allies: '',
    seed: 7,
    person: { name, inputs },
  };
}

export function ballotText(
  { key, title }: { key: string; title: string },
  votes: (Answer | null)[],
  more: object = {},
): string {
  const ballot = { format: 'espalier-ballot', version: 1, study: key, title, id: 'one', judge: '' };
  return JSON.stringify(
    { ...ballot, savedAt: '2026-01-01T10:00:00.000Z', votes, ...more },
    null,
    2,
  );
}
