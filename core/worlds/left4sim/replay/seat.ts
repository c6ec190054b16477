import type { Program } from '../../../language/program/program';
import type { Seat } from '../../world';
import { Episode } from '../engine/episode';
import { record } from '../engine/play';
import { emptyTable } from '../engine/score';
import type { Survivor } from '../engine/survivor';
import { assertTeam, controllersOf } from '../functions/controllers';
import { Left4SimScenario } from '../world';
import type { Strike } from './frame';
import { PersonSurvivorController } from './recording';
import { type Sight, sightOf } from './sight';
import { biteOf, shotOf } from './snapshot';

/** An episode in which a person is the first survivor, and the program's trees are the rest. */
export class Left4SimSeat implements Seat<Sight> {
  readonly inputs: string[] = [];
  isOver = false;
  private readonly controller = new PersonSurvivorController(this.inputs);
  private readonly episode: Episode;
  private shots: Strike[] = [];
  private bites: Strike[] = [];

  constructor(
    private readonly scenario: Left4SimScenario,
    private readonly allies: Program,
    private readonly seed: number,
  ) {
    assertTeam(1 + allies.trees.length);
    this.episode = new Episode(scenario.levelAt(seed), {
      event: () => {},
      acted: () => {},
      shot: (me, target, hit) => void this.shots.push(shotOf(me, target, hit)),
      bite: (me, from, hit) => void this.bites.push(biteOf(me, from, hit)),
    });
    this.episode.seat([this.controller, ...(allies.trees.length > 0 ? controllersOf(allies) : [])]);
    this.episode.begin(seed);
    this.advance();
  }

  private get me(): Survivor {
    return this.episode.team[0]!;
  }

  sight(): Sight {
    return sightOf(this.me, this.shots, this.bites);
  }

  play(input: string): void {
    this.controller.understand(input, this.episode.turn);
    this.inputs.push(input);
    [this.shots, this.bites] = [[], []];
    this.episode.moveSurvivors();
    this.advance();
  }

  finish(): ReturnType<Seat['finish']> {
    const { scenario, episode, inputs } = this;
    if (this.isOver) {
      const table = emptyTable(episode.team.length, 1);
      record(episode, table, 0);
      return { scenario, table };
    }
    // The zombies have already begun another turn, so the shorter episode is played afresh.
    const shorter = new Left4SimScenario({ ...episode.level.settings, turns: inputs.length });
    const again = new Left4SimSeat(shorter, this.allies, this.seed);
    for (const input of inputs) again.play(input);
    return again.finish();
  }

  /** Plays up to the person's next decision, which follows the zombies' moves, or else to the end. */
  private advance(): void {
    const { episode, me } = this;
    while (!episode.isOver) {
      episode.moveWorld();
      if (me.isActive) return;
      episode.moveSurvivors();
    }
    this.isOver = true;
  }
}
