import { z } from 'zod';
import { create } from 'zustand';

import { messageOf } from '#core/errors';
import { type Game, settingOf, takeSeat } from '#core/play/game';
import { counted } from '#core/wording';
import { faultIn } from '#core/worlds/controllers/recording';
import type { Scenario, Seat } from '#core/worlds/world';

import { service } from '../../connection/service';
import type { LiveGame } from '../../panes/world/view';
import { refreshGames } from '../../state/games';
import { keepSingleDraft } from '../../state/storage/storage';
import { reportError } from '../../ui/toasts';
import { unnamed, usePage } from './games';

/** A game as far as it has been played, and who else is in it by seat. It is plain JSON. */
export interface StoredGame {
  readonly game: Game;
  readonly company: readonly string[];
  readonly isBlind: boolean;
  /** It tells one game from another, when two windows have taken up the same. */
  readonly startedAt?: string;
}

const StoredGame = z.object({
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
  startedAt: z.string().optional(),
});

let changed = (): void => {};

/** The game that is being played. */
class Session implements LiveGame {
  /** Tells React that another game has taken this one's place. */
  readonly id = crypto.randomUUID();
  readonly scenario: Scenario;
  readonly seat: Seat;
  /** By seat, as the player may know them. */
  readonly names: readonly string[];

  constructor(private readonly stored: StoredGame) {
    const { game, company, isBlind } = stored;
    const { scenario, allies } = settingOf(game);
    this.scenario = scenario;
    this.seat = takeSeat(scenario, allies, game.seed);
    for (const input of game.person.inputs) this.seat.play(input);
    this.names = ['You', ...company.map((name, index) => (isBlind ? unnamed(index) : name))];
  }

  get isSaving(): boolean {
    return useSession.getState().isSaving ?? false;
  }

  get fault(): string | undefined {
    return useSession.getState().fault;
  }

  /** Plays a turn, and stores the game so far, so that it outlasts the window. */
  play(input: string): void {
    if (useSession.getState().session !== this) return;
    const before = this.seat.inputs.length;
    const error = faultIn(() => this.seat.play(input));
    if (!error) return changed();
    // The turn is half played, so the game is taken up again without it, and ends there.
    const { game, ...rest } = this.soFar();
    const person = { ...game.person, inputs: game.person.inputs.slice(0, before) };
    takeUp({ ...rest, game: { ...game, person } });
    reportError(`A bot's tree ran into an error, which ends the game. ${error.message}`);
    void useSession.getState().session?.end();
  }

  /** Ends the game here and archives it. If that fails, the session stays for another try. */
  async end(): Promise<void> {
    if (this.isSaving) return;
    if (this.seat.inputs.length === 0) return this.discard();
    useSession.setState({ isSaving: true, fault: undefined });
    try {
      const endedEarly = !this.seat.isOver;
      const id = await service.games.add({
        ...this.soFar(this.seat.finish().scenario),
        endedEarly,
      });
      await refreshGames();
      usePage.setState(id, true);
      if (useSession.getState().session === this) this.discard();
    } catch (error) {
      useSession.setState({ isSaving: false, fault: messageOf(error) });
    }
  }

  discard(): void {
    useSession.setState({}, true);
  }

  soFar({ json } = this.scenario): StoredGame {
    const { game } = this.stored;
    const person = { ...game.person, inputs: this.seat.inputs };
    return { ...this.stored, game: { ...game, scenario: json, person } };
  }
}

interface Playing {
  readonly session?: Session;
  readonly isSaving?: boolean;

  readonly fault?: string;
}

export const useSession = create<Playing>(() => ({}));

function takeUp(stored: StoredGame): void {
  useSession.setState({ session: new Session(stored) }, true);
}

export function beginGame(stored: StoredGame): void {
  takeUp({ ...stored, startedAt: new Date().toISOString() });
}

export function restoreSession(): void {
  changed = keepSingleDraft<StoredGame>({
    name: 'play.unfinished',
    workspace: 'play',
    schema: StoredGame,
    read: () => useSession.getState().session?.soFar(),
    show(stored) {
      try {
        takeUp(stored);
      } catch (error) {
        throw new Error(`The unfinished game cannot go on. ${messageOf(error)}`, { cause: error });
      }
    },
    describe: ({ game: { person } }) =>
      person.inputs.length > 0
        ? `The game of ${person.name}, after ${counted(person.inputs.length, 'turn')}`
        : undefined,
  });
  useSession.subscribe(changed);
}
