import { InputError, required } from '#core/errors';
import { ArenaSeat } from '#core/worlds/arena/replay/seat';
import { MOST_PLAYERS, TURN_MS } from '#core/worlds/arena/scenario/settings';
import { ARENA, ArenaScenario } from '#core/worlds/arena/world';
import type { Scenario } from '#core/worlds/world';

import type { PlayMode, WorldView } from '../../panes/world/view';
import { LiveArena } from './Game';
import { seatColour } from './glyphs';
import { arenaReplay } from './replay';
import { ARENA_SCENARIOS } from './scenario';
import './arena.css';

const LENGTHS = [
  [30, '30 seconds'],
  [60, '1 minute'],
  [120, '2 minutes'],
  [300, '5 minutes'],
  [0, 'As the scenario says'],
] as const;

/** Each part of the view is given only its own world's scenarios. */
function own(scenario: Scenario): ArenaScenario {
  return required(scenario instanceof ArenaScenario ? scenario : undefined, 'an arena scenario');
}

const PLAY: PlayMode = {
  summary: 'Fight in real time.',
  role: 'opponents',
  lengths: LENGTHS,
  botsIn: (scenario) => own(scenario).settings.opponents,
  lineUp(scenario, opponents, seconds) {
    if (opponents.length === 0) throw new InputError('Add an opponent first.');
    if (opponents.length >= MOST_PLAYERS) {
      throw new InputError(
        `A match has room for ${MOST_PLAYERS - 1} opponents, not ${opponents.length}. Remove some.`,
      );
    }
    const turns = (seconds * 1000) / TURN_MS || own(scenario).settings.turns;
    const { json, rivals } = own(scenario).withOpponents(opponents, turns);
    const company = rivals.flatMap(({ name, program }) => program.trees.map(() => name));
    return { scenario: json, allies: '', company };
  },
  Screen: ({ game }) =>
    game.seat instanceof ArenaSeat && (
      <LiveArena game={game} seat={game.seat} settings={own(game.scenario).settings} />
    ),
  OpponentMark: ({ opponent }) => (
    <span className="seat alone" style={{ color: `var(--map-${seatColour(opponent + 1)})` }} />
  ),
};

export const ARENA_VIEW: WorldView = {
  world: ARENA,
  replay: arenaReplay,
  scenarios: ARENA_SCENARIOS,
  play: PLAY,
};
