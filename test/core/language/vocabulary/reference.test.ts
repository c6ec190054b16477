import { format } from 'prettier';
import { expect, test } from 'vitest';

import { taskNameOf, TASKS } from '#core/language/vocabulary/tasks';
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
for a team of one. One marked _for tasks_ is only in the set \`tasks\`, as are the [task functions](task-functions.md) of
every world. ${WRITTEN_BY}
`,
  },
  {
    file: 'arena-functions.md',
    vocabulary: ARENA_VOCABULARY,
    introduction: `# The arena's functions

[The arena](arena.md)'s vocabulary, by type. An action's meaning starts with its channel. A whole plan happens
in one turn, so here a \`Wait\` costs nothing. \`--functions thesis\` leaves out the functions marked _added_.
One marked _for tasks_ is only in the set \`tasks\`, as are the [task functions](task-functions.md) of every world.
${WRITTEN_BY}
`,
  },
];

test.each(PAGES)(
  '$file says what the vocabulary does',
  async ({ file, vocabulary, introduction }) => {
    const { types, functions } = vocabulary;
    const own = functions.filter((fn) => !taskNameOf(fn));
    const listed = types.filter((type) => own.some((fn) => fn.type === type));
    const sections = listed.map((type) => {
      const rows = own
        .filter((fn) => fn.type === type)
        .map((fn) => {
          const notes = [
            fn.origin === 'added' && 'added',
            fn.origin === 'tasks' && 'for tasks',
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

test('task-functions.md says what the table of tasks does', async () => {
  const titles = [
    ['control', 'Controls'],
    ['decorator', 'Decorators'],
    ['attachment', 'Conditions and scripts on a node'],
    [undefined, 'Leaves'],
  ];
  const sections = titles.map(([role, title]) => {
    const rows = Object.values(TASKS)
      .filter((fn) => fn.role === role)
      .map((fn) => {
        const defaults = (fn.ports ?? [])
          .filter((port) => port.default !== undefined)
          .map((port) => `\`:${port.label} ${JSON.stringify(port.default)}\``);
        const usual = defaults.length > 0 ? ` By default, ${defaults.join(' and ')}.` : '';
        return `| \`${signatureOf(fn)}\` | ${fn.help}${usual} |`;
      });
    return [`## ${title}`, '', '| Task | Meaning |', '|---|---|', ...rows].join('\n');
  });
  const introduction = `# Task functions

The [tasks](tasks.md) of every world. What stands in square brackets can be left out. A world's own tasks, such as
\`Reach\`, are with [its other functions](functions.md). ${WRITTEN_BY}`;
  const page = await format([introduction, ...sections].join('\n\n'), { parser: 'markdown' });
  await expect(page).toMatchFileSnapshot('../../../../docs/task-functions.md');
});
