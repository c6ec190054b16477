import { z } from 'zod';
import { create } from 'zustand';

import { messageOf } from '#core/errors';
import { type Game, settingOf, takeSeat } from '#core/play/game';
import type { Seat } from '#core/worlds/seat';
import type { Scenario } from '#core/worlds/world';

import { service } from '../connection/service';
import { store } from '../shell/storage';
import { reportError } from '../ui/toasts';
import { refreshGames, unnamed, usePage } from './games';

const STORED = 'play.unfinished';

/** A game as far as it has been played, and who else is in it by seat. It is plain JSON. */
export interface Fixture {
  readonly game: Game;
  readonly company: readonly string[];
  readonly isBlind: boolean;
}

const Fixture = z.object({
  game: z.object({
    world: z.string(),
    rulesVersion: z.int(),
    scenario: z.string(),
    allies: z.string(),
    seed: z.uint32(),
    person: z.object({ name: z.string(), inputs: z.array(z.string()) }),
  }),
  company: z.array(z.string()),
  isBlind: z.boolean(),
});

/** The game that is being played. */
export class Session {
  readonly scenario: Scenario;
  readonly seat: Seat;
  /** By seat, as the player may know them. */
  readonly names: readonly string[];

  constructor(private readonly fixture: Fixture) {
    const { game, company, isBlind } = fixture;
    const { scenario, allies } = settingOf(game);
    this.scenario = scenario;
    this.seat = takeSeat(scenario, allies, game.seed);
    for (const input of game.person.inputs) this.seat.play(input);
    this.names = ['You', ...company.map((name, index) => (isBlind ? unnamed(index) : name))];
  }

  /** Stores the game so far, so that it outlasts the window. */
  keep(): void {
    if (useSession.getState().session === this) store(STORED, () => this.soFar(this.scenario));
  }

  /** Ends the game here and archives it. If that fails, the session stays for another try. */
  async end(): Promise<void> {
    if (useSession.getState().isSaving) return;
    if (this.seat.inputs.length === 0) return this.discard();
    this.keep();
    useSession.setState({ isSaving: true, fault: undefined });
    try {
      const id = await service.games.add(this.soFar(this.seat.finish().scenario));
      await refreshGames();
      usePage.setState(id, true);
      this.discard();
    } catch (error) {
      useSession.setState({ isSaving: false, fault: messageOf(error) });
    }
  }

  discard(): void {
    useSession.setState({}, true);
    store(STORED, () => undefined);
  }

  private soFar({ json }: Scenario): Fixture {
    const { game } = this.fixture;
    const person = { ...game.person, inputs: this.seat.inputs };
    return { ...this.fixture, game: { ...game, scenario: json, person } };
  }
}

interface Playing {
  readonly session?: Session;
  readonly isSaving?: boolean;
  /** Why the game could not be archived. */
  readonly fault?: string;
}

export const useSession = create<Playing>(() => ({}));

export function beginGame(fixture: Fixture): void {
  useSession.setState({ session: new Session(fixture) }, true);
}

export function restoreSession(stored: ReadonlyMap<string, unknown>): void {
  const { data } = Fixture.safeParse(stored.get(STORED));
  try {
    if (data) beginGame(data);
  } catch (error) {
    reportError(`The unfinished game cannot go on. ${messageOf(error)}`);
  }
}
