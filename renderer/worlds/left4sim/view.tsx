import { printProgram } from '#core/language/program/print';
import { teamOf } from '#core/play/game';
import { Left4SimSeat } from '#core/worlds/left4sim/replay/seat';
import { LEFT4SIM, Left4SimScenario } from '#core/worlds/left4sim/world';
import { parseProgram } from '#core/worlds/registry';

import type { PlayMode, WorldView } from '../../panes/world/view';
import { LiveLeft4Sim } from './Game';
import { left4SimReplay } from './replay';
import { LEFT4SIM_SCENARIOS } from './scenario';

const PLAY: PlayMode = {
  summary: 'Escape the zombies, a turn at a time.',
  role: 'allies',
  botsIn: () => [],
  lineUp({ json, world }, bots) {
    const allies = bots.map(({ name, tree }) => ({
      name,
      program: parseProgram(tree, LEFT4SIM, name),
    }));
    const team = teamOf(
      world.vocabulary,
      allies.map(({ program }) => program),
    );
    return {
      scenario: json,
      allies: allies.length > 0 ? printProgram(team) : '',
      company: allies.flatMap(({ name, program }) => program.trees.map(() => name)),
    };
  },
  Screen: ({ game }) =>
    game.seat instanceof Left4SimSeat &&
    game.scenario instanceof Left4SimScenario && (
      <LiveLeft4Sim game={game} seat={game.seat} settings={game.scenario.settings} />
    ),
};

export const LEFT4SIM_VIEW: WorldView = {
  world: LEFT4SIM,
  replay: left4SimReplay,
  scenarios: LEFT4SIM_SCENARIOS,
  play: PLAY,
};
