import { openReplay } from '#core/worlds/arena/replay/replay';

import type { FilmMaker } from '../film';
import { drawFrame, LAYERS } from './draw';
import { Legend } from './Legend';
import { drawGround, sizeOf } from './painter';
import { Status } from './Status';
import { actionText, describeCell, momentsOf } from './words';

export const filmArena: FilmMaker = (scenario, program, seed, person, teamNames) => {
  const opened = openReplay(scenario, program, seed, person);
  const replay = { ...opened, names: opened.names.map((name, seat) => teamNames?.[seat] ?? name) };
  const { settings, names, team, lastTurn, table } = replay;
  return {
    ...sizeOf(settings),
    lastTurn,
    table,
    layers: LAYERS,
    moments: momentsOf(replay),
    legend: (layers) => <Legend settings={settings} layers={layers} />,
    drawMap: (context, scale) => void drawGround(context, scale, settings),
    actsAt: (turn) => replay.actsAt(turn),
    turnsRunning: (nodes) => replay.turnsRunning(nodes),
    stillAt(turn) {
      const frame = replay.frameAt(turn);
      const players = frame.players.map((player, seat) => ({
        x: player.x,
        y: player.y,
        name: names[seat] ?? '',
        status: <Status replay={replay} frame={frame} seat={seat} player={player} />,
        isOut: !player.isAlive && player.decision?.turn !== frame.turn,
        decision: player.decision,
        plan: player.plan.map(actionText),
        step: 0,
        overridden: new Set(
          player.plan.flatMap(({ isOverridden }, step) => (isOverridden ? step : [])),
        ),
        vars: player.vars,
      }));
      return {
        draw: (context, scale, viewing) => drawFrame(context, scale, replay, frame, viewing),
        describe: (cell, agent) => describeCell(replay, frame, cell, agent),
        agents: players.slice(0, team),
        opponents: players.slice(team),
      };
    },
  };
};
