import { readFileSync } from 'node:fs';

import { expect } from 'vitest';

import { espalier, folder, write } from '../main/cli/support';
import { edit } from './own-world';

/**
 * Does what a part of the guide says: it runs each command, saves each JSON file and applies each diff,
 * to the file that the text before it names last.
 */
export function followGuide(from: string, to: string, base = ''): void {
  const page = readFileSync('docs/own-worlds.md', 'utf8');
  const part = page.slice(page.indexOf(from), page.indexOf(to));
  for (const { 1: kind, 2: block, index } of part.matchAll(/```(\w+)\n([^]*?)```/g)) {
    const name =
      part
        .slice(0, index)
        .match(/(?<=`)[\w/]+\.(?:json|mjs)(?=`)/g)
        ?.at(-1) ?? '';
    const lines = block!.trimEnd().split('\n');
    if (kind === 'json') write(name, block!);
    if (kind === 'diff')
      edit(
        folder(),
        base + name,
        lines[0]!.slice(1),
        lines.map((line) => line.slice(1)).join('\n'),
      );
    for (const line of kind === 'sh' ? lines : []) {
      const { status, stderr } = espalier(line.replace(/^espalier /, ''));
      expect(status, `${line}\n${stderr}`).toBe(0);
    }
  }
}
