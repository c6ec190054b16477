import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

import { expect, test } from 'vitest';

import { TSC } from '#test/core/formats/support';
import { project } from '#test/support/installation';

const read = (file: string): string => readFileSync(file, 'utf8');
const BIN = 'node_modules/espalier/bin/espalier.js';
const EXAMPLE = Object.fromEntries(
  ['sentry.bt', 'sentry.json', 'game.mjs'].map((name) => [
    `examples/game/${name}`,
    read(`examples/game/${name}`),
  ]),
);

function blockIn(language: string): string {
  return new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(read('docs/runtime.md'))?.[1] ?? '';
}

test('the bundle is under 25 KB gzipped', () => {
  expect(gzipSync(read('out/runtime/runtime.js')).length).toBeLessThan(25_000);
});

test('it imports nothing, and runs with no host and no code generation', () => {
  const script = `import { readFileSync } from 'node:fs';
    import vm from 'node:vm';
    import { exportTree, parse } from 'espalier';
    const context = vm.createContext({}, { codeGeneration: { strings: false, wasm: false } });
    const source = readFileSync('node_modules/espalier/out/runtime/runtime.js', 'utf8');
    const runtime = new vm.SourceTextModule(source, { context });
    await runtime.link((name) => Promise.reject(new Error('It imports ' + name)));
    await runtime.evaluate();
    const tree = parse('(var x 1) (Sequence (Script "x *= 3") LookLeft)');
    const brain = runtime.namespace.loadTree(exportTree(tree, 'runtime')).start({ LookLeft() {} });
    console.log(brain.tick(), brain.tick(), brain.get('x'));`;
  const flags = ['--experimental-vm-modules', '--no-warnings', '--input-type=module'];
  expect(project({})(...flags, '--eval', script)).toBe('RUNNING RUNNING 9\n');
});

test("the manual's commands print what it shows, and its code passes the type check and runs", () => {
  const misuse = `// @${'ts-expect-error'}\nvoid (() => brain.tick('now'));`;
  const heading =
    "import exported from './examples/game/sentry.runtime.json' with { type: 'json' };";
  expect(blockIn('ts')).toContain(heading);
  const node = project({
    ...EXAMPLE,
    'script.mts': `${blockIn('ts')}\n${misuse}\nconsole.log(brain.turn, sentry.place);`,
  });
  const printed = blockIn('sh')
    .trim()
    .split('\n')
    .map((line) => {
      const [command, ...args] = line.split(' ');
      return command === 'node' ? node(...args) : node(BIN, ...args, '--archive', 'a.db');
    });
  expect(printed.at(-1)).toBe(blockIn('text'));
  node(TSC, '--strict', '--module', 'nodenext', '--target', 'es2022', 'script.mts');
  expect(node('--no-warnings', 'script.mjs')).toBe('1 1\n');
});
