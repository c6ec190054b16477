import { format } from 'prettier';
import { expect, test } from 'vitest';

import { signatureOf } from '#core/language/vocabulary/vocabulary';
import { ARENA_VOCABULARY } from '#core/worlds/arena/vocabulary';
import { LEFT4SIM_VOCABULARY } from '#core/worlds/left4sim/vocabulary';

const WRITTEN_BY =
  "This page is written from the vocabulary's table by `npx vitest run reference -u`.";

const PAGES = [
  {
    file: 'functions.md',
    vocabulary: LEFT4SIM_VOCABULARY,
    introduction: `# Functions

Left4Sim's vocabulary, by type. "Visible", "known" and "remembered" mean by the survivor that owns the
tree. A function marked _added_ is not in the thesis's set, and evolution leaves out one marked _team_
for a team of one. ${WRITTEN_BY}
`,
  },
  {
    file: 'arena-functions.md',
    vocabulary: ARENA_VOCABULARY,
    introduction: `# The arena's functions

[The arena](arena.md)'s vocabulary, by type. An action's meaning starts with its channel. A whole plan happens
in one turn, so here a \`Wait\` costs nothing. \`--functions thesis\` leaves out the functions marked _added_.
${WRITTEN_BY}
`,
  },
];

test.each(PAGES)(
  '$file says what the vocabulary does',
  async ({ file, vocabulary, introduction }) => {
    const { types, functions } = vocabulary;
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
    const page = await format([introduction, ...sections].join('\n\n'), { parser: 'markdown' });
    await expect(page).toMatchFileSnapshot(`../../../../docs/${file}`);
  },
);
