import type { ReactNode } from 'react';

import { capitalised } from '#core/wording';
import type { Frame, SurvivorFrame } from '#core/worlds/left4sim/replay/frame';
import { replayOf } from '#core/worlds/left4sim/replay/replay';
import { OUTCOMES } from '#core/worlds/left4sim/scenario/settings';

import type { ReplayMaker } from '../../panes/world/view';
import { drawFrame, drawMap, LAYERS } from './draw';
import { Legend } from './Legend';
import { actionText, describeCell, markersOf, survivorName } from './words';

export const left4SimReplay: ReplayMaker = (episode, recording) => {
  const { scenario, teamNames, endedEarly } = episode;
  const replay = replayOf(episode, recording);
  const { map, lastTurn, fault, traces, turnsRunning, table, fullLife } = replay;
  const endings = replay.events.filter(({ kind }) => OUTCOMES.some((outcome) => outcome === kind));
  return {
    width: map.width,
    height: map.height,
    lastTurn,
    fitness: fault ? undefined : scenario.fitness(table)[0],
    layers: LAYERS,
    markers: markersOf(replay),
    legend: (layers) => <Legend map={map} layers={layers} />,
    drawMap: (context, scale) => drawMap(context, scale, map),
    actsAt: (turn) => replay.actsAt(turn),
    fault,
    traces,
    turnsRunning,
    findingTurnsRunning: replay.findingTurnsRunning,
    isLong: replay.isLong,
    preparing: replay.preparing,
    frameAt(turn) {
      const frame = endedEarly ? undecided(replay.frameAt(turn)) : replay.frameAt(turn);
      return {
        draw: (context, scale, viewing) => drawFrame(context, scale, map, frame, viewing),
        describe: (cell, agent) => describeCell(replay, frame, cell, agent),
        agents: frame.survivors.map((survivor, index) => ({
          x: survivor.x,
          y: survivor.y,
          name: teamNames?.[index] ?? survivorName(index, table.agents),
          status: <Status survivor={survivor} fullLife={fullLife.survivor} />,
          isOut: endings.some((ending) => ending.survivor === index && ending.turn < frame.turn),
          decision: survivor.decision,
          plan: survivor.plan.map(actionText),
          step: survivor.step,
        })),
      };
    },
  };
};

function undecided(frame: Frame): Frame {
  const survivors = frame.survivors.map((survivor): SurvivorFrame =>
    survivor.status === 'survived' ? { ...survivor, status: 'active' } : survivor,
  );
  return { ...frame, survivors };
}

const TONES = { escaped: 'good', survived: '', died: 'bad', suicide: 'bad' } as const;

function Status({
  survivor,
  fullLife,
}: {
  readonly survivor: SurvivorFrame;
  readonly fullLife: number;
}): ReactNode {
  const { life, ammo, kills, status, action } = survivor;
  return (
    <>
      <span className="life" title={`Life: ${life} of ${fullLife}`}>
        <span style={{ width: `${(100 * life) / fullLife}%` }} />
      </span>
      <span>
        <span className="faint">Ammo</span> {ammo}
      </span>
      <span>
        <span className="faint">Kills</span> {kills}
      </span>
      <span className="grow" />
      {status === 'active' ? (
        <span className="ellipsis">{action && actionText(action)}</span>
      ) : (
        <span className={`badge ${TONES[status]}`}>{capitalised(status)}</span>
      )}
    </>
  );
}
