import { required } from '#core/errors';
import type { ReplayMap } from '#core/worlds/left4sim/replay/frame';
import type { ObstacleKind } from '#core/worlds/left4sim/scenario/settings';

import { block, type ColoursOf, type GlyphIn, readColours, ring } from '../../panes/world/brush';
import { type Theme, token, useTheme } from '../../ui/theme';

const BUILT_IN = new Set(['wall', 'mud', 'water']);
/** Those nearest to the colours of the heat map and of mud come last. */
const ADDED_COLOURS = ['type-agent', 'type-position', 'series-4', 'type-number', 'type-condition'];

/** The colour token of one of a scenario's `kinds`, which the editor and every replay agree on. */
export function obstacleColour(name: string, kinds: readonly string[]): string {
  if (BUILT_IN.has(name)) return `map-${name}`;
  const added = kinds.filter((kind) => !BUILT_IN.has(kind));
  return required(ADDED_COLOURS[added.indexOf(name) % ADDED_COLOURS.length]);
}

interface ObstacleLook {
  readonly kind: ObstacleKind;
  readonly fill: string;
  /** A scenario's own kind has its character written on it, in this colour. */
  readonly letterColour?: string;
}

/** How each kind on a map looks in the present theme. */
function obstacleLooks({ terrain, kinds }: ReplayMap): ObstacleLook[] {
  return [...new Set(terrain)]
    .filter((kind) => kind !== undefined)
    .toSorted((a, b) => kinds.indexOf(a.name) - kinds.indexOf(b.name))
    .map((kind) => {
      const colour = token(obstacleColour(kind.name, kinds));
      if (BUILT_IN.has(kind.name)) return { kind, fill: colour };
      // What can be walked on is pale, so that whoever stands on it still stands out.
      return kind.blocksMovement
        ? { kind, fill: colour, letterColour: token('map-floor') }
        : { kind, fill: `${colour}59`, letterColour: colour };
    });
}

/** Every colour that one map is drawn in. */
interface MapColours {
  readonly theme: Theme;
  readonly colours: Colours;
  readonly obstacles: readonly ObstacleLook[];
}

const cache = new WeakMap<ReplayMap, MapColours>();

/** Reading the theme is too slow for every frame, so it is read again only when it changes. */
export function mapColoursOf(map: ReplayMap): MapColours {
  const theme = useTheme.getState();
  let kept = cache.get(map);
  if (kept?.theme !== theme) {
    kept = { theme, colours: currentColours(), obstacles: obstacleLooks(map) };
    cache.set(map, kept);
  }
  return kept;
}

/* Each is drawn on a cell of side 1 centred on the origin. Shapes differ as well as colours. */

const COLOUR_NAMES = [
  'grid',
  'edge',
  'unknown',
  'fog',
  'sight',
  'survivor',
  'zombie',
  'medikit',
  'ammo',
  'exit',
  'heat',
] as const;

export type ColourName = (typeof COLOUR_NAMES)[number];
type Colours = ColoursOf<ColourName>;
type Glyph = GlyphIn<ColourName>;

function currentColours(): Colours {
  return readColours(COLOUR_NAMES);
}

/** Lines from the middle outwards, between two radii. */
const rays =
  (colour: ColourName, count: number, from: number, to: number): Glyph =>
  (context, colours) => {
    context.beginPath();
    for (let ray = 0; ray < count; ray++) {
      const [dx, dy] = [
        Math.cos((2 * Math.PI * ray) / count),
        Math.sin((2 * Math.PI * ray) / count),
      ];
      context.moveTo(from * dx, from * dy);
      context.lineTo(to * dx, to * dy);
    }
    context.strokeStyle = colours(colour);
    context.lineWidth = 0.2;
    context.stroke();
  };

export const GLYPHS = {
  /** Points east, so it is turned to the survivor's facing. */
  survivor: (context, colours) => {
    context.beginPath();
    context.moveTo(0.95, 0);
    context.arc(0, 0, 0.52, 0.95, -0.95);
    context.closePath();
    context.strokeStyle = colours('floor');
    context.lineWidth = 0.25;
    context.stroke();
    context.fillStyle = colours('survivor');
    context.fill();
  },
  /** Another survivor, as a player sees it: its facing is not known. */
  ally: ring('survivor', 0.4, 0.3),
  zombie: (context, colours) => {
    context.beginPath();
    context.moveTo(0, -0.6);
    context.lineTo(0.6, 0);
    context.lineTo(0, 0.6);
    context.lineTo(-0.6, 0);
    context.fillStyle = colours('zombie');
    context.fill();
  },
  medikit: (context, colours) => {
    context.fillStyle = colours('medikit');
    context.fillRect(-0.44, -0.14, 0.88, 0.28);
    context.fillRect(-0.14, -0.44, 0.28, 0.88);
  },
  ammoBox: (context, colours) => {
    context.fillStyle = colours('ammo');
    context.fillRect(-0.4, -0.36, 0.32, 0.72);
    context.fillRect(0.08, -0.36, 0.32, 0.72);
  },
  exit: (context, colours) => {
    block('exit')(context, colours);
    context.strokeStyle = colours('exit');
    context.lineWidth = 0.18;
    context.strokeRect(-0.82, -0.82, 1.64, 1.64);
  },
  entrance: (context, colours) => {
    context.strokeStyle = colours('survivor');
    context.lineWidth = 0.1;
    context.strokeRect(-0.35, -0.35, 0.7, 0.7);
  },
  fallen: (context, colours) => {
    context.beginPath();
    for (const side of [-0.5, 0.5]) {
      context.moveTo(side, -0.5);
      context.lineTo(-side, 0.5);
    }
    context.strokeStyle = colours('survivor');
    context.lineWidth = 0.3;
    context.stroke();
  },
  shot: rays('ammo', 8, 0.25, 0.95),
  bite: ring('zombie', 1.15, 0.3),
  remembered: ring('medikit', 0.75, 0.14),
  target: (context, colours) => {
    ring('survivor', 0.65, 0.14)(context, colours);
    rays('survivor', 4, 0.45, 1.05)(context, colours);
  },
  boundary: (context, colours) => {
    context.fillStyle = colours('survivor');
    context.fillRect(-0.17, -0.17, 0.34, 0.34);
  },
  route: rays('survivor', 2, 0.15, 0.6),
  trail: (context, colours) => {
    context.fillStyle = `${colours('survivor')}66`;
    context.fillRect(-0.6, -0.15, 1.2, 0.3);
  },
  heat: block('heat'),
  sight: block('sight'),
  unknown: block('unknown'),
  fog: block('fog'),
} satisfies Record<string, Glyph>;
