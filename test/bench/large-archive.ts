import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { required } from '#core/errors';
import { teamSize } from '#core/evolution/census';
import type { Individual } from '#core/evolution/individual';
import { poseProblem } from '#core/evolution/problem';
import type { Generation, Play, Problem } from '#core/evolution/search';
import { THESIS } from '#core/evolution/thesis';
import { call } from '#core/language/program/node';
import { BUILTINS } from '#core/language/vocabulary/builtins';
import { Random } from '#core/random';
import { WORLDS } from '#core/worlds/registry';
import { Archive } from '#main/archive/archive';
import { MIGRATIONS } from '#main/archive/schema';
import { archiveRun } from '#test/support/archives';

import { copyRun } from './copy-run';

/** Selection favours growth up to this size, which stands in for the thesis's bloat. */
const BLOATED_NODES = 200;

const random = new Random(1);

function problemOf(population: number, generations: number): Problem {
  const choices = { preset: 'thesis', seed: 1, population, generations };
  return poseProblem(required(WORLDS[0].scenario('basic')), choices, []);
}

/** Draws episodes' results instead of playing them. */
const pretend: Play = (trials) =>
  Promise.resolve(
    Array.from(trials, ({ program, seeds }) => {
      const skill = 0.6 * Math.min(1, teamSize(program.trees) / BLOATED_NODES);
      const episodes = Array.from(seeds, () => {
        const outcome = random.weighted([skill, 0.3, 0.7 - skill]);
        const outcomes = [0, 1, 2, 3].map((each) => Number(each === outcome));
        return [...outcomes, random.below(12), random.fraction(), random.fraction()];
      });
      const values = Float64Array.from(episodes.flat());
      return { agents: 1, turns: new Int32Array(seeds.length), values };
    }),
  );

/** A run of the thesis's size, bred by the thesis's own operators. */
async function breedThesisRun(): Promise<(readonly Individual[])[]> {
  const problem = problemOf(1024, 50);
  const generations: Generation[] = [];
  while (generations.length < 50) {
    generations.push(await THESIS.advance(problem, generations.at(-1), pretend));
  }
  return generations.map(({ individuals }) => individuals);
}

/** Generations in which nearly every tree is new: a bloated one joined to a random one. */
function* splices(bred: readonly (readonly Individual[])[], size: number, count: number) {
  const [founders, late] = [required(bred[0]), required(bred.at(-1))];
  for (let generation = 0; generation < count; generation++) {
    yield Array.from({ length: size }, (): Individual => {
      const [body, graft] = [random.pick(late), random.pick(founders)];
      return {
        ...body,
        trees: [call(BUILTINS.Do, [...graft.trees, ...body.trees])],
        fitness: body.fitness + random.fraction(),
        operator: 'crossover',
        parents: generation > 0 ? [random.below(size), random.below(size)] : [],
      };
    });
  }
}

function archiveAt(path: string, fill: (archive: Archive) => void): void {
  const archive = new Archive(path);
  fill(archive);
  archive.close();
}

/** They take minutes to make, so they stay in the system's temporary folder until the schema changes. */
const FOLDER = join(
  tmpdir(),
  `espalier-bench-${createHash('sha256').update(MIGRATIONS.join()).digest('hex').slice(0, 8)}`,
);

async function kept(name: string, make: (path: string) => unknown): Promise<string> {
  const path = join(FOLDER, `${name}.sqlite`);
  if (existsSync(path)) return path;
  mkdirSync(FOLDER, { recursive: true });
  const draft = `${path}.${process.pid}`;
  try {
    await make(draft);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
  return path;
}

let breeding: ReturnType<typeof breedThesisRun> | undefined;

/** An archive of one run, written as a real one is. */
function archiveOfRun(
  name: string,
  size: number,
  count: number,
  isSpliced = true,
): Promise<string> {
  return kept(name, async (path) => {
    const bred = await (breeding ??= breedThesisRun());
    const generations = isSpliced ? splices(bred, size, count) : bred;
    archiveAt(path, (archive) =>
      archiveRun(archive, problemOf(size, count), generations, { name }),
    );
  });
}

export const thesisArchive = (): Promise<string> => archiveOfRun('Thesis-sized', 1024, 50, false);

export const hugeArchive = (): Promise<string> => archiveOfRun('Huge', 100_000, 2);

/** Copies of a run of 1,024 × 50, then a run of 100,000 × 2, and last the thesis-sized one. */
export function archiveOfMillions(millions: number): Promise<string> {
  return kept(`${millions}-million`, async (path) => {
    const thesis = await thesisArchive();
    const filler = await archiveOfRun('Filler', 1024, 50);
    const huge = await hugeArchive();
    archiveAt(path, ({ connection }) => connection.write(() => {}));
    copyRun(filler, path, Math.ceil((millions * 1e6 - 2 * 100_000) / (1024 * 50)) - 1);
    copyRun(huge, path);
    copyRun(thesis, path);
  });
}
