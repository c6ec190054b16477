import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, test } from 'vitest';

import { TSC } from '#test/core/formats/support';
import { project } from '#test/support/installation';

test("the manual's script passes the type check and runs", () => {
  const [, script] = /```js\n(.*?)```/s.exec(readFileSync('docs/library.md', 'utf8')) ?? [];
  const misuse = `// @${'ts-expect-error'}\nvoid (() => evaluate('Wait'));`;
  const node = project({ 'script.mts': `${script}\n${misuse}\n` });
  node(TSC, '--strict', '--module', 'nodenext', '--target', 'es2022', 'script.mts');
  expect(node('script.mjs')).toMatch(
    /^7 nodes became 5\n(?:generation \d: \S+\n){6}fitness \S+ became \S+\n.*espalier-tree/s,
  );
});

test('no file of the package can be imported but its entry points', () => {
  const script = `await import('espalier/out/main/worker.js').catch(({ code }) => console.log(code));`;
  expect(project({})('--input-type=module', '--eval', script)).toBe(
    'ERR_PACKAGE_PATH_NOT_EXPORTED\n',
  );
});

test('it scores and evolves as the command line does', () => {
  const node = project({
    'trees/parts.bt': '(define Explore (GoTo NearestBoundary))',
    'trees/a.bt': '(use "parts.bt")\n(Select (GoTo NearestExit) Explore)',
    'brief.json': '{ "turns": 20 }',
    'script.mjs': `import { evaluate, evolve, load } from 'espalier';
      const [tree, options] = [load('trees/a.bt'), { scenario: 'brief.json', episodes: 20, seed: 4, workers: 1 }];
      const { champion, score } = await evolve({ ...options, from: [tree], population: 12, generations: 2 });
      console.log(JSON.stringify([(await evaluate(tree, options)).fitness, champion.text, score.fitness]));`,
  });
  const flags = '--scenario brief.json --episodes 20 --seed 4 --workers 1 --archive a.db --json';
  const bin = join('node_modules', 'espalier', 'bin', 'espalier.js');
  const espalier = (line: string) => JSON.parse(node(bin, ...`${line} ${flags}`.split(' ')));
  const { champion } = espalier('evolve --from trees/a.bt --population 12 --generations 2');
  expect(JSON.parse(node('script.mjs'))).toEqual([
    espalier('eval trees/a.bt').fitness,
    champion.text,
    champion.fitness,
  ]);
});

test('a seed that nothing beats comes back as the champion', () => {
  const script = `import { evolve, parse } from 'espalier';
    const from = [parse('(define Roam (GoTo NearestFreeBoundary)) (Select (GoTo NearestExit) Roam)')];
    const options = { scenario: 'escape', preset: 'thesis', population: 4, generations: 2, episodes: 10 };
    const { champion, keptSeed } = await evolve({ ...options, from, search: { episodes: 1 }, workers: 1 });
    console.log(keptSeed, champion.text);`;
  expect(project({})('--input-type=module', '--eval', script)).toMatch(
    /^true \(define Roam .*\(Select \(GoTo NearestExit\) Roam\)/s,
  );
});

test('bad input is an InputError with its cause, and a signal stops a run', () => {
  const script = `import { evaluate, evolve, importTree, InputError, parse } from 'espalier';
    const stop = new AbortController();
    for (const work of [
      () => parse('(GoTo Me)', { file: 'a.bt' }),
      () => evolve({ generation: 2 }),
      () => evaluate('Wait'),
      () => evolve({ from: parse('Wait') }),
      () => importTree(new URL('file:///out.stat')),
      () => evaluate(parse('Wait'), { episodes: 0.5 }),
      () => importTree('out.stat', { names: { Spin: 'LookLeft' } }).roots[0].name,
      () => evolve({ preset: 'thesis', population: 2, signal: stop.signal, onGeneration: () => stop.abort() }),
    ]) {
      try { console.log(await work()); }
      catch (error) { console.log(error instanceof InputError ? error.message : error.name); }
    }`;
  const node = project({ 'out.stat': 'Evaluated: T\nFitness: 1\nTree 0:\nSpin' });
  expect(node('--input-type=module', '--eval', script).trimEnd().split('\n')).toEqual([
    expect.stringMatching(/^a.bt:1:7: /),
    'Unknown option "generation". Did you mean "generations"?',
    expect.stringContaining('not a tree'),
    'from takes a list of trees, such as [tree].',
    'importTree takes a path, as a string.',
    expect.stringContaining('number of episodes'),
    'LookLeft',
    'AbortError',
  ]);
});
