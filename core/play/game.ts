import { z } from 'zod';

import { InputError } from '../errors';
import { withReferencesRenamed } from '../language/program/node';
import { type Declaration, expand, type Program } from '../language/program/program';
import type { Vocabulary } from '../language/vocabulary/vocabulary';
import { LIMITS } from '../limits';
import { ArenaSeat } from '../worlds/arena/replay/seat';
import { ArenaScenario } from '../worlds/arena/world';
import type { ValueOf } from '../worlds/files/fields';
import { Left4SimSeat } from '../worlds/left4sim/replay/seat';
import { Left4SimScenario } from '../worlds/left4sim/world';
import { parseProgram, worldNamed } from '../worlds/registry';
import type { Scenario, Seat } from '../worlds/world';

const LONGEST_INPUT = 500;

/** All that is needed to play a person's episode again. It is plain JSON. */
export const Game = z.object({
  world: z.string(),
  rulesVersion: z.int(),
  /** A scenario file, which holds any opponents. */
  scenario: z.string(),
  /** The resolved text of the trees that played beside the person, or nothing. */
  allies: z.string(),
  seed: z.uint32(),
  person: z.object({
    name: z.string(),
    inputs: z.array(z.string().max(LONGEST_INPUT)).min(1).max(LIMITS.turns).readonly(),
  }),
});

export type Game = ValueOf<typeof Game>;

/** Seats a person in front of the allies. */
export function takeSeat(scenario: Scenario, allies: Program, seed: number): Seat {
  if (scenario instanceof Left4SimScenario) return new Left4SimSeat(scenario, allies, seed);
  if (!(scenario instanceof ArenaScenario))
    throw new InputError(`${scenario.world.title} has no seat for a person.`);
  if (allies.trees.length > 0) throw new InputError('Nobody has allies in the arena.');
  return new ArenaSeat(scenario, seed);
}

/** The scenario and the allies of a game. Under other rules, its inputs would play another. */
export function settingOf(game: Game): { scenario: Scenario; allies: Program } {
  const world = worldNamed(game.world);
  if (game.rulesVersion !== world.rulesVersion) {
    throw new InputError(
      `This game was played under version ${game.rulesVersion} of ${world.title}'s rules, ` +
        `and cannot be replayed under version ${world.rulesVersion}.`,
    );
  }
  return {
    scenario: world.parseScenario({ file: 'the scenario of the game', text: game.scenario }),
    allies: game.allies
      ? parseProgram(game.allies, world, 'the allies')
      : teamOf(world.vocabulary, []),
  };
}

/** Plays a game's inputs again, and refuses them unless they fill its episode exactly. */
export function replayed(game: Game): ReturnType<Seat['finish']> {
  const { scenario, allies } = settingOf(game);
  const seat = takeSeat(scenario, allies, game.seed);
  for (const input of game.person.inputs) {
    if (seat.isOver) throw new InputError('The game has inputs after its end.');
    seat.play(input);
  }
  if (!seat.isOver) throw new InputError('The inputs of the game stop before its end.');
  return seat.finish();
}

/** The team in which a program's first tree takes the person's seat. */
export function inPlaceOfPerson(program: Program, allies: Program): Program {
  const alone = { ...program, trees: program.trees.slice(0, 1) };
  return allies.trees.length === 0 ? alone : teamOf(allies.vocabulary, [alone, allies]);
}

/** One team of the trees of several programs, in order. Their names cannot clash in it. */
export function teamOf(vocabulary: Vocabulary, programs: readonly Program[]): Program {
  const declarations: Declaration[] = [];
  const trees = programs.flatMap((program, index) => {
    const renamed = (name: string): string => `p${index + 1}_${name}`;

    for (const each of program.declarations) {
      if (each.kind === 'var')
        declarations.push({
          kind: 'var',
          name: renamed(each.name),
          type: each.type,
          initial: each.initial,
        });
    }
    return expand(program).map((tree) => withReferencesRenamed(tree, renamed));
  });
  return { vocabulary, declarations, trees };
}
