import type { ReactNode } from 'react';

import { getOrInsert } from '#core/collections';
import { required } from '#core/errors';
import { planOf } from '#core/tracing/plan';
import { capitalised, listed, shortened } from '#core/wording';
import { fitnessIn } from '#core/worlds/own/columns';
import { boundsOf } from '#core/worlds/own/geometry';
import type { OwnRecording } from '#core/worlds/own/recording';
import { replayOf } from '#core/worlds/own/replay';
import type { Shape } from '#core/worlds/own/shapes';
import { type EpisodeChoice, inFormat, type Recording } from '#core/worlds/recording';
import type { Measure } from '#core/worlds/world';

import type { AgentView, Marker, Plot, ReplayView } from '../../panes/world/view';
import { Palette, THEME_COLOURS } from './colours';
import { Painter } from './painter';
import { plotsOf } from './plots';
import { Scene } from './scene';

const MOST_NAMED_COLOURS = 3;

const ENDINGS = {
  good: { symbol: '★', colour: 'accent' },
  even: { symbol: '■', colour: 'text-soft' },
  bad: { symbol: '✕', colour: 'danger' },
};

function markersOf(
  { lastTurn, printed, row }: OwnRecording,
  outcome: Measure | undefined,
): Marker[] {
  const printing = [...new Set(printed.map(({ turn }) => Math.min(turn, lastTurn)))].map(
    (turn) => ({ turn, label: 'It printed', symbol: '·', colour: 'text-faint', major: false }),
  );
  const ending = row
    ? { label: outcome?.label ?? 'Ended', ...ENDINGS[outcome?.tone ?? 'even'] }
    : { label: 'An error follows', symbol: '!', colour: 'danger' };
  return [...printing, { ...ending, turn: lastTurn, major: true }];
}

function colourWarnings(shapes: readonly Shape[], palette: Palette): string[] {
  const bad = new Set<string>();
  for (const { fill, stroke } of shapes) {
    for (const name of [fill, stroke])
      if (name !== undefined && !palette.isColour(name)) bad.add(`'${shortened(name)}'`);
    if (bad.size >= MOST_NAMED_COLOURS) break;
  }
  if (bad.size === 0) return [];
  return [
    `draw gave ${listed([...bad])} as a colour, so the default is shown. ` +
      `Give a CSS colour, or ${listed([...THEME_COLOURS.keys()], 'or')}.`,
  ];
}

function Status({ acts, outcome }: { acts: string; outcome: Measure | undefined }): ReactNode {
  return (
    <>
      <span className="grow ellipsis" title={acts}>
        {acts}
      </span>
      {outcome && <span className={`badge ${outcome.tone ?? ''}`}>{outcome.label}</span>}
    </>
  );
}

/** A recording of a user's world, as the panes show it. */
export function ownReplay(
  { scenario: { world }, program }: EpisodeChoice,
  recorded: Recording,
  palette = new Palette(),
): ReplayView {
  const recording = inFormat<OwnRecording>('own', recorded);
  const { vocabulary } = program;
  const { lastTurn, row, shapes, frames, readings } = recording;
  const replay = replayOf(program, recording);
  const view = vocabulary.declaration?.view;
  const scene = new Scene(view ?? { ...boundsOf(shapes), yUp: false });
  const { width, height } = shapes.length > 0 ? scene : { width: 0, height: 0 };
  const outcome = world.measures.find(({ kind }, column) => kind === 'outcome' && row?.[column]);
  const plots = new Map<number, Plot[]>();
  const actsOf = (member: number, turn: number): string =>
    (replay.acts()[member]?.[turn] ?? []).map(({ text }) => text).join(', ');

  const agentsAt = (turn: number): AgentView[] =>
    replay.decisionsAt(turn).map((decision, member, { length }) => {
      const acts = actsOf(member, turn);
      return {
        name: capitalised(length > 1 ? `${world.agentNoun} ${member + 1}` : world.agentNoun),
        status: <Status acts={acts} outcome={turn === lastTurn ? outcome : undefined} />,
        isOut: false,
        decision,
        acts,
        ...planOf(decision, turn),
      };
    });

  return {
    width,
    height,
    lastTurn,
    fault: replay.fault,
    traces: replay.traces,
    turnsRunning: replay.turnsRunning,
    findingTurnsRunning: replay.findingTurnsRunning,
    isLong: replay.isLong,
    preparing: replay.preparing,
    fitness: row ? fitnessIn(row) : undefined,
    failure: recording.failure ?? undefined,
    warnings: [...recording.warnings, ...colourWarnings(shapes, palette)],
    printed: recording.printed,
    layers: [],
    markers: markersOf(recording, outcome),
    legend: () => null,
    drawMap: (context, scale) => new Painter(context, scale, scene, palette).paint([]),
    plotsOf: (member) =>
      getOrInsert(plots, member, () =>
        plotsOf(vocabulary, readings[member] ?? [], required(replay.acts()[member])),
      ),
    actsAt: (turn) =>
      turn > lastTurn ? '' : JSON.stringify(replay.acts().map((_, member) => actsOf(member, turn))),
    frameAt(turn) {
      const drawn = (frames[turn] ?? []).map((place) => required(shapes[place]));
      return {
        agents: agentsAt(turn),
        draw: (context, scale) => new Painter(context, scale, scene, palette).paint(drawn),
        describe: (_cell, _agent, pointer) => scene.describe(drawn, pointer),
      };
    },
  };
}
