import { slotLabel } from '../drawing/cards';
import { definesInOrder } from '../drawing/define-order';
import { layOut } from '../drawing/layout';
import { FONTS, type MeasureText } from '../drawing/metrics';
import type { ColourLookup } from '../drawing/shapes';
import { svgOf } from '../drawing/svg';
import { type Site, typeOf, writtenLabel } from '../language/edits/outline';
import { firstValueText } from '../language/program/print';
import type { ExportedTree } from './exported-tree';
import { joinNotes } from './imported-tree';

/** The editor's graph, on white, with nothing collapsed. */
export function writeSvg({ document }: ExportedTree): string {
  const layout = layOut(document, 'right', {
    foldArguments: true,
    collapsed: new Set(),
    agentNoun: 'agent',
    textWidth: estimatedWidth,
  });
  return svgOf(layout, paperInk);
}

/** So that a type can be told in print, without its colour. */
const SHAPES = new Map([
  ['task', 'box3d'],
  ['action', 'box'],
  ['condition', 'hexagon'],
]);

/** Graphviz reads no longer run of characters, but joins quoted texts that have a `+` between. */
const PIECE = /.{1,2000}/gsu;

/** In a label, Graphviz gives a meaning to backslashes and to HTML's entities. */
function quoted(text: string, lineBreak = '\\n'): string {
  const pieces = (text.match(PIECE) ?? ['']).map((piece) =>
    piece
      .replaceAll(/[\\"]/g, '\\$&')
      .replaceAll('&', '&amp;')
      .replaceAll('\n', lineBreak)
      .replaceAll(/\p{Cc}/gu, ' '),
  );
  return `"${pieces.join('" + "')}"`;
}

/** A Graphviz graph with a box for each tree and `define`, and a node for each node. */
export function writeDot(tree: ExportedTree): string {
  const lines = [
    'digraph tree {',
    '  graph [ordering=out, fontname=Helvetica, fontsize=12, labeljust=l, nodesep=0.2, ranksep=0.35];',
    '  node [fontname=Helvetica, fontsize=11, height=0.3, margin="0.1,0.04"];',
    `  edge [fontname=Helvetica, fontsize=9, arrowhead=none, color="${paperInk('text-faint')}"];`,
  ];
  let count = 0;
  const addNote = (text: string): string => {
    const id = `note${++count}`;
    const look = `shape=note, fontsize=9, color="${paperInk('line-strong')}"`;
    lines.push(`    ${id} [label=${quoted(`${text}\n`, '\\l')}, ${look}];`);
    return id;
  };
  const addNode = (site: Site): string => {
    const id = `n${++count}`;
    const marks = site.marks.map(({ kind }) => ` [${kind}]`).join('');
    const type = typeOf(site);
    const isIdle = site.node.kind === 'hole' || marks.includes('off');
    const ink = paperInk(`type-${type}`) || paperInk('text-soft');
    const look = `shape=${SHAPES.get(type) ?? 'ellipse'}, color="${ink}"${isIdle ? ', style=dashed' : ''}`;
    lines.push(`    ${id} [label=${quoted(writtenLabel(site) + marks)}, ${look}];`);
    for (const child of site.children) {
      const childId = addNode(child);
      lines.push(`    ${id} -> ${childId} [label=${quoted(` ${slotLabel(child)}`)}];`);
    }
    const note = joinNotes(
      site.within && !site.parent ? tree.noteOn(site.within) : '',
      tree.noteOn(site),
    );
    if (note) lines.push(`    ${id} -> ${addNote(note)} [style=dotted];`);
    return id;
  };

  const roots = [...tree.trees, ...definesInOrder(tree.document)];
  for (const [index, root] of roots.entries()) {
    const member = tree.trees.length > 1 ? `Agent ${index + 1}` : 'Tree';
    const heading = root.within ? `define ${root.within.name}` : member;
    lines.push(
      `  subgraph cluster${index} {`,
      `    label=${quoted(heading)}; color="${paperInk('line')}";`,
    );
    addNode(root);
    lines.push('  }');
  }
  const numbers = tree.declarations.flatMap((each) => {
    if (each.kind === 'define') return [];
    const value =
      each.kind === 'var'
        ? firstValueText(each)
        : `${each.value}, from ${each.least} to ${each.greatest}`;
    const note = tree.noteOn(each);
    return `${each.kind} ${each.name} = ${value}${note ? `: ${note}` : ''}`;
  });
  for (const text of [tree.noteOn('file'), numbers.join('\n')]) if (text) addNote(text);
  return [...lines, '}', ''].join('\n');
}

/* What stands in for the window's fonts and theme, where there is no window. */

/** The light theme's colours, but for the background. */
export const PAPER_INKS: Readonly<Record<string, string>> = {
  canvas: '#ffffff',
  raised: '#ffffff',
  line: '#dcdfdb',
  'line-strong': '#b4bab3',
  text: '#1d2420',
  'text-soft': '#525b55',
  'text-faint': '#6b746e',
  warning: '#9a6700',
  'type-action': '#2560c4',
  'type-condition': '#a05500',
  'type-number': '#7a45c9',
  'type-position': '#0b7a7a',
  'type-agent': '#bd2f72',
  'type-weapon': '#5c7000',
};

export const paperInk: ColourLookup = (name) => PAPER_INKS[name] ?? '';

/** Roughly how wide Inter's characters are, in ems. The first that matches counts. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/\p{M}/u, 0],
  [/[ijlI.,:;'!| ]/, 0.27],
  [/[frt()[\]/1-]/, 0.38],
  [/[mwMW%@]/, 0.88],
  [/\p{Lu}/u, 0.68],
  [/[\u2E80-\u{10FFFF}]/u, 1],
];
const USUAL_WIDTH = 0.585;

export const estimatedWidth: MeasureText = (text, font) => {
  const [weight = 0, size = 0] = FONTS[font].split(' ').map((word) => Number.parseInt(word));
  let ems = 0;
  for (const character of text)
    ems += WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? USUAL_WIDTH;
  return Math.ceil(ems * size * (0.92 + weight / 6000));
};
