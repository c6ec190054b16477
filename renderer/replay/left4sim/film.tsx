import { type ReactNode, useEffect, useRef } from 'react';

import { openReplay, type Replay, type SurvivorFrame } from '#core/worlds/left4sim/replay';

import { useTheme } from '../../shell/theme';
import { capitalised } from '../../ui/figures';
import type { FilmMaker } from '../film';
import { drawFrame, lookOf } from './draw';
import { currentInks, GLYPHS } from './glyphs';

export const filmLeft4Sim: FilmMaker = (scenario, program, seed) => {
  const replay = openReplay(scenario, program, seed);
  const { map, lastTurn, table, fullLife } = replay;
  return {
    width: map.width,
    height: map.height,
    lastTurn,
    table,
    legend: <Legend replay={replay} />,
    stillAt(turn) {
      const frame = replay.frameAt(turn);
      const team = frame.survivors.map((survivor, index) => ({ survivor, number: index + 1 }));
      return {
        draw: (context, scale) => drawFrame(context, scale, map, frame),
        status: team.map(({ survivor, number }) => (
          <Status
            key={number}
            name={team.length > 1 ? `Survivor ${number}` : 'Survivor'}
            survivor={survivor}
            fullLife={fullLife.survivor}
          />
        )),
      };
    },
  };
};

interface StatusProps {
  readonly name: string;
  readonly survivor: SurvivorFrame;
  readonly fullLife: number;
}

function Status({ name, survivor, fullLife }: StatusProps): ReactNode {
  const { life, ammo, kills, status, action } = survivor;
  const target = action?.target ? ` (${action.target.x}, ${action.target.y})` : '';
  return (
    <li className="row figure" aria-label={name}>
      <span className="soft">{name}</span>
      <span className="life" title={`Life: ${Math.max(0, life)} of ${fullLife}`}>
        <span style={{ width: `${(100 * Math.max(0, life)) / fullLife}%` }} />
      </span>
      <span>
        <span className="faint">Ammo</span> {ammo}
      </span>
      <span>
        <span className="faint">Kills</span> {kills}
      </span>
      <span className="grow" />
      {status === 'active' ? (
        <span className="ellipsis">{action && action.name + target}</span>
      ) : (
        <span
          className={`badge ${status === 'escaped' ? 'good' : status === 'survived' ? '' : 'bad'}`}
        >
          {capitalised(status)}
        </span>
      )}
    </li>
  );
}

type GlyphName = keyof typeof GLYPHS;

const ALWAYS_SHOWN: readonly (readonly [string, GlyphName])[] = [
  ['Survivor', 'survivor'],
  ['Zombie', 'zombie'],
  ['Medikit', 'medikit'],
  ['Ammo', 'ammoBox'],
  ['Exit', 'exit'],
  ['In sight', 'sight'],
  ['Unseen', 'unknown'],
];

function Legend({ replay }: { readonly replay: Replay }): ReactNode {
  const kinds = [...new Set(replay.map.terrain)].filter((kind) => kind !== undefined);
  const entries = [
    ...ALWAYS_SHOWN,
    ...kinds.map((kind) => [capitalised(kind.name), lookOf(kind)] as const),
  ];
  return [...new Map(entries)].map(([label, glyph]) => (
    <li key={label} className="row">
      <Sample glyph={glyph} /> {label}
    </li>
  ));
}

const SAMPLE_PIXELS = 42;

function Sample({ glyph }: { readonly glyph: GlyphName }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    const scale = SAMPLE_PIXELS / (glyph === 'exit' || glyph === 'survivor' ? 2 : 1.4);
    context.reset();
    context.setTransform(scale, 0, 0, scale, SAMPLE_PIXELS / 2, SAMPLE_PIXELS / 2);
    GLYPHS[glyph](context, currentInks());
  }, [glyph, theme]);
  return <canvas ref={canvas} width={SAMPLE_PIXELS} height={SAMPLE_PIXELS} />;
}
