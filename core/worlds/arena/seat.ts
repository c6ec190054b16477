import { PersonMind } from '../minds/person';
import type { Seat } from '../seat';
import type { Shot } from './frame';
import { Match } from './match';
import { mindsOf } from './minds';
import type { Player } from './player';
import { emptyTable, record } from './score';
import { type Sight, sightOf } from './sight';
import { shotOf } from './snapshot';
import { ARENA_VOCABULARY } from './vocabulary';
import { ArenaScenario } from './world';

export const personMind = (inputs: readonly string[]): PersonMind<Player> =>
  new PersonMind(inputs, ARENA_VOCABULARY, mindsOf);

/** A match of a person against the scenario's opponents. */
export class ArenaSeat implements Seat<Sight> {
  readonly inputs: string[] = [];
  private readonly mind = personMind(this.inputs);
  private readonly match: Match;
  private shots: Shot[] = [];
  private fallen: number[] = [];

  constructor(
    private readonly scenario: ArenaScenario,
    seed: number,
  ) {
    this.match = new Match(scenario.stage, {
      shot: (shooter, victim, damage) => void this.shots.push(shotOf(shooter, victim, damage)),
      frag: (_killer, victim) => void this.fallen.push(victim.index),
      pickup: () => {},
    });
    this.match.seat(scenario.seating([this.mind]));
    this.match.begin(seed);
  }

  get isOver(): boolean {
    return this.match.isOver;
  }

  sight(): Sight {
    return sightOf(this.match.players[0]!, this.shots, this.fallen);
  }

  play(input: string): void {
    this.mind.understand(input, this.match.turn + 1);
    this.inputs.push(input);
    [this.shots, this.fallen] = [[], []];
    this.match.playTurn();
  }

  finish(): ReturnType<Seat['finish']> {
    const table = emptyTable(1, 1);
    record(this.match, table, 0);
    const scenario = new ArenaScenario({ ...this.scenario.settings, turns: this.match.turn });
    return { scenario, table };
  }
}
