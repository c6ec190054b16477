import type { Table } from './tables';

const COMMANDS: Readonly<Record<string, string>> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '–': '--',
  '†': '\\dag{}',
  '…': '\\ldots{}',
};

/** Whatever the text holds, it stays text. */
function escaped(text: string): string {
  return text
    .replaceAll(/[\p{Cc}\u2028\u2029]/gu, ' ')
    .replaceAll(/[\\~^<>|–†…&%$#_{}]/g, (sign) => COMMANDS[sign] ?? `\\${sign}`);
}

function rowOf(cells: readonly string[], nameColumns: number): string {
  const texts = cells.map((cell, column) =>
    column < nameColumns ? escaped(cell) : escaped(cell).replaceAll(/-(?=\d)/g, () => '$-$'),
  );
  // At the start of a row, either would be taken as an argument of the line break before it.
  return `    ${texts.join(' & ').replace(/^\s*[[*]/, '{}$&')} \\\\`;
}

/** Floats for a document that loads the package booktabs. */
export function latexOf(name: string, tables: readonly Table[], notes: readonly string[]): string {
  const floats = tables.map(({ title, heading, nameColumns, rows }) => {
    const columns = heading.map((_, column) => (column < nameColumns ? 'l' : 'r')).join('');
    return [
      '\\begin{table}',
      '  \\centering\\small\\setlength{\\tabcolsep}{4pt}',
      `  \\caption{${escaped([`${name}.`, `${title}.`, ...notes].join(' '))}}`,
      `  \\begin{tabular}{${columns}}`,
      '    \\toprule',
      rowOf(heading, heading.length),
      '    \\midrule',
      ...rows.map(({ cells }) => rowOf(cells, nameColumns)),
      '    \\bottomrule',
      '  \\end{tabular}',
      '\\end{table}',
    ].join('\n');
  });
  return `${['% Needs \\usepackage{booktabs}.', ...floats].join('\n\n')}\n`;
}
