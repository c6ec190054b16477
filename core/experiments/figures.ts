import { required } from '../errors';
import { type Markup, xmlOf } from '../markup';
import { grouped, shortened } from '../wording';
import { type Results, scoredBy } from './results';

/** In points. It is a column of a two-column page, so the type is printed at its own size. */
const WIDTH = 252;
const FONT_SIZE = 8;
/** A little over the mean width of Helvetica's letters, since no font is at hand to measure. */
const LETTER_WIDTH = 0.54 * FONT_SIZE;
const LINE_HEIGHT = 11;
const ROW_HEIGHT = 20;
const PLOT_HEIGHT = 140;
const MARGIN = 5;
const RIGHT_MARGIN = 14;
/** The room under a plot for its ticks and its axis's name. */
const AXIS_HEIGHT = 27;
const LONGEST_NAME = 48;

/** Okabe and Ito's, which the colour-blind tell apart. Dashes do the same in black and white. */
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000'];
const DASHES = [undefined, '5 2', '1.5 1.5', '6 2 1.5 2', '3 3'];

const colourOf = (group: number): string => required(COLOURS[group % COLOURS.length]);
const rounded = (value: number): number => Number(value.toFixed(2));

interface Axis {
  readonly ticks: readonly number[];
  readonly label: (tick: number) => string;
  /** How far along it a value lies, from 0 to 1. */
  readonly share: (value: number) => number;
}

/** From one round number to another, in about four steps of 1, 2 or 5 times a power of ten. */
function axisOver(values: readonly number[]): Axis {
  const [least, greatest] = values.reduce(
    ([low, high], value) => [Math.min(low, value), Math.max(high, value)],
    [Infinity, -Infinity],
  );
  const room = greatest > least ? 0 : Math.abs(least) / 10 || 1;
  const rough = (greatest - least + 2 * room) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const [first, last] = [Math.floor((least - room) / step), Math.ceil((greatest + room) / step)];
  const decimals = Math.min(20, Math.max(0, -Math.floor(Math.log10(step))));
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, place) => (first + place) * step),
    label: (tick) => (decimals > 0 ? tick.toFixed(decimals) : grouped(tick)).replace('-', '−'),
    share: (value) => (value / step - first) / (last - first),
  };
}

function text(content: string, x: number, y: number, anchor = 'middle'): Markup {
  // The baseline is moved by hand, as converters to PDF pass over `dominant-baseline`.
  const attributes = { x: rounded(x), y: rounded(y + 0.35 * FONT_SIZE), 'text-anchor': anchor };
  return { name: 'text', attributes, content };
}

type Point = readonly [x: number, y: number];

function path(points: readonly Point[], style: Markup['attributes']): Markup {
  const d = `M${points.map((point) => point.map(rounded).join(' ')).join('L')}`;
  return { name: 'path', attributes: { d, fill: 'none', ...style } };
}

const RULE = { stroke: '#000', 'stroke-width': 0.6 };
const GRID = { stroke: '#e2e2e2', 'stroke-width': 0.4 };

const level = (from: number, to: number, y: number): Point[] => [
  [from, y],
  [to, y],
];
const upright = (x: number, from: number, to: number): Point[] => [
  [x, from],
  [x, to],
];

function bottomAxis(axis: Axis, name: string, left: number, right: number, y: number): Markup[] {
  return [
    path(level(left, right, y), RULE),
    ...axis.ticks.flatMap((tick) => {
      const x = left + axis.share(tick) * (right - left);
      return [path(upright(x, y, y + 3), RULE), text(axis.label(tick), x, y + 9)];
    }),
    text(name, (left + right) / 2, y + 21),
  ];
}

function svgOf(title: string, width: number, height: number, marks: readonly Markup[]): string {
  return xmlOf({
    name: 'svg',
    attributes: {
      xmlns: 'http://www.w3.org/2000/svg',
      width: `${width}pt`,
      height: `${height}pt`,
      viewBox: `0 0 ${width} ${height}`,
      'font-family': 'Helvetica, Arial, sans-serif',
      'font-size': FONT_SIZE,
    },
    content: [
      { name: 'title', content: title },
      { name: 'rect', attributes: { width, height, fill: '#fff' } },
      ...marks,
    ],
  });
}

const widthOf = (texts: readonly string[]): number =>
  Math.ceil(LETTER_WIDTH * Math.max(...texts.map(({ length }) => length)));

/** The groups' best fitness in training against the episodes used: medians, within their quartiles. */
export function curvesFigure({ scorings, groups }: Results, scoring: number): string {
  const { title, better } = required(scorings[scoring]);
  const shown = scoredBy(groups, scoring);
  const curves = shown.map(({ group }) => group.curve);
  const most = Math.max(...curves.map(({ x }) => x.at(-1) ?? 0));
  const [unit, unitName] =
    most >= 2e6 ? [1e6, ' (millions)'] : most >= 1e4 ? [1e3, ' (thousands)'] : [1, ''];
  const across = axisOver([0, most / unit]);
  const up = axisOver(curves.flatMap(({ low, high }) => [...low, ...high]));
  const left = MARGIN + LINE_HEIGHT + widthOf(up.ticks.map(up.label)) + 6;
  const [right, bottom] = [WIDTH - RIGHT_MARGIN, MARGIN + 2 + PLOT_HEIGHT];
  const heightOf = (value: number): number => bottom - up.share(value) * PLOT_HEIGHT;
  const pointsOf = (x: readonly number[], y: readonly number[]): Point[] => {
    const points = x.map((episodes, at): Point => [
      left + across.share(episodes / unit) * (right - left),
      heightOf(required(y[at])),
    ]);
    // A run of one generation has a single point, which a line would not show.
    const [only, other] = points;
    return only && !other ? level(only[0] - 3, only[0] + 3, only[1]) : points;
  };
  const strokeOf = (place: number): Markup['attributes'] => ({
    stroke: colourOf(place),
    'stroke-width': 1.1,
    'stroke-linejoin': 'round',
    'stroke-dasharray': DASHES[place % DASHES.length],
  });

  const names = shown.map(({ group }) => shortened(group.name, LONGEST_NAME));
  const entryWidth = widthOf(names) + 30;
  const columns = Math.min(names.length, Math.max(1, Math.floor((WIDTH - MARGIN) / entryWidth)));
  const start = Math.max(MARGIN, Math.min(left, WIDTH - columns * entryWidth));
  const legend = shown.flatMap(({ place }, at) => {
    const x = start + (at % columns) * entryWidth;
    const y = bottom + AXIS_HEIGHT + LINE_HEIGHT * (0.8 + Math.floor(at / columns));
    return [
      path(level(x, x + 18, y), strokeOf(place)),
      text(required(names[at]), x + 22, y, 'start'),
    ];
  });
  const height =
    bottom + AXIS_HEIGHT + LINE_HEIGHT * Math.ceil(names.length / columns) + 2 * MARGIN;

  return svgOf(`${title}: median and quartiles of the best fitness`, WIDTH, height, [
    ...up.ticks.flatMap((tick) => [
      path(level(left, right, heightOf(tick)), GRID),
      path(level(left - 3, left, heightOf(tick)), RULE),
      text(up.label(tick), left - 5, heightOf(tick), 'end'),
    ]),
    ...shown.map(({ place, group: { curve } }) =>
      path([...pointsOf(curve.x, curve.low), ...pointsOf(curve.x, curve.high).toReversed()], {
        fill: colourOf(place),
        'fill-opacity': 0.15,
      }),
    ),
    ...shown.map(({ place, group: { curve } }) =>
      path(pointsOf(curve.x, curve.y), strokeOf(place)),
    ),
    path(upright(left, bottom - PLOT_HEIGHT, bottom), RULE),
    ...bottomAxis(across, `Episodes used${unitName}`, left, right, bottom),
    {
      name: 'g',
      attributes: { transform: `translate(${MARGIN + 3} ${bottom - PLOT_HEIGHT / 2}) rotate(-90)` },
      content: [text(`Best fitness (${better} is better)`, 0, 0)],
    },
    ...legend,
  ]);
}

const NARROWEST_PLOT = 160;

/** A row for each group, with a dot for each champion, and under them their median and its interval. */
export function scoresFigure({ scorings, groups }: Results, scoring: number): string {
  const { kind, title, better, scenario } = required(scorings[scoring]);
  const shown = scoredBy(groups, scoring);
  const names = shown.map(({ group }) => shortened(group.name, LONGEST_NAME));
  const left = MARGIN + widthOf(names) + 8;
  const width = Math.max(WIDTH, left + NARROWEST_PLOT + RIGHT_MARGIN);
  const [right, bottom] = [width - RIGHT_MARGIN, MARGIN + shown.length * ROW_HEIGHT];
  const axis = axisOver(shown.flatMap(({ score }) => score.values));
  const placeOf = (value: number): number => left + axis.share(value) * (right - left);

  const rows = shown.flatMap(({ place, score }, row) => {
    const y = MARGIN + (row + 0.5) * ROW_HEIGHT;
    // Neighbours take turns at three heights, so that equal scores do not hide each other.
    const dots = score.values
      .toSorted((a, b) => a - b)
      .map((value, at): Markup => ({
        name: 'circle',
        attributes: {
          cx: rounded(placeOf(value)),
          cy: y - 3 + 2 * (((at + 1) % 3) - 1),
          r: 1.6,
          fill: colourOf(place),
          'fill-opacity': 0.7,
        },
      }));
    return [
      text(required(names[row]), left - 8, y, 'end'),
      ...dots,
      path(level(placeOf(score.low), placeOf(score.high), y + 4), { ...RULE, 'stroke-width': 0.8 }),
      path(upright(placeOf(score.median), y + 1, y + 7), { ...RULE, 'stroke-width': 1.5 }),
    ];
  });
  // A family's unseen members go by its own name, and their figure would pass for that of training.
  const place = kind === 'unseen' ? `unseen ${shortened(scenario, 8)}` : shortened(scenario, 14);
  const name = `Fitness on ${place} (${better} is better)`;
  return svgOf(
    `${title}: champions, with their median and its interval`,
    width,
    bottom + AXIS_HEIGHT + MARGIN,
    [
      ...axis.ticks.map((tick) => path(upright(placeOf(tick), MARGIN, bottom), GRID)),
      ...rows,
      ...bottomAxis(axis, name, left, right, bottom),
    ],
  );
}
