import { format } from 'prettier';
import { expect, test } from 'vitest';

import { signatureOf } from '#core/language/vocabulary';
import { LEFT4SIM_VOCABULARY } from '#core/worlds/left4sim/vocabulary';

const INTRODUCTION = `# Functions

Left4Sim's vocabulary, by type. "Visible", "known" and "remembered" mean by the survivor that owns the
tree. A function marked _added_ is not in the thesis's set, and evolution leaves out one marked _team_
for a team of one. This page is written from the vocabulary's table by \`npx vitest run reference -u\`.
`;

test('the function reference says what the vocabulary does', async () => {
  const { types, functions } = LEFT4SIM_VOCABULARY;
  const sections = types.map((type) => {
    const rows = functions
      .filter((fn) => fn.type === type)
      .map((fn) => {
        const notes = [
          fn.origin === 'added' && 'added',
          fn.needsTeam && 'team',
          fn.canBeMissing && 'can be missing',
        ];
        return `| \`${signatureOf(fn)}\` | ${fn.help} | ${notes.filter(Boolean).join(', ')} |`;
      });
    const title = `${type[0].toUpperCase()}${type.slice(1)}s`;
    return [`## ${title}`, '', '| Function | Meaning | Notes |', '|---|---|---|', ...rows].join(
      '\n',
    );
  });
  const page = await format([INTRODUCTION, ...sections].join('\n\n'), { parser: 'markdown' });
  await expect(page).toMatchFileSnapshot('../../../docs/functions.md');
});
