import type { Seat } from '../../world';
import { Match } from '../engine/match';
import { emptyTable, record } from '../engine/score';
import { ArenaScenario } from '../world';
import type { Shot } from './frame';
import { personController } from './recording';
import { type Sight, sightOf } from './sight';
import { shotOf } from './snapshot';

/** A match of a person against the scenario's opponents. */
export class ArenaSeat implements Seat<Sight> {
  readonly inputs: string[] = [];
  private readonly controller = personController(this.inputs);
  private readonly match: Match;
  private shots: Shot[] = [];
  private fallen: number[] = [];

  constructor(
    private readonly scenario: ArenaScenario,
    seed: number,
  ) {
    this.match = new Match(scenario.level, {
      shot: (shooter, victim, damage) => void this.shots.push(shotOf(shooter, victim, damage)),
      frag: (_killer, victim) => void this.fallen.push(victim.index),
      pickup: () => {},
    });
    this.match.seat(scenario.seating([this.controller]));
    this.match.begin(seed);
  }

  get isOver(): boolean {
    return this.match.isOver;
  }

  sight(): Sight {
    return sightOf(this.match.players[0]!, this.shots, this.fallen);
  }

  play(input: string): void {
    this.controller.understand(input, this.match.turn + 1);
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
