import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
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

/** Selection favours growth up to this size, which stands in for the thesis's bloat. */
const BLOATED_NODES = 200;
const FILLER_RUNS = 15;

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

/**
 * Two archives: one thesis-sized run, and over a million individuals. They take minutes to make, so
 * they stay in the system's temporary folder until the schema changes.
 */
export async function benchArchives(): Promise<{ thesis: string; million: string }> {
  const schema = createHash('sha256').update(MIGRATIONS.join()).digest('hex').slice(0, 8);
  const kept = join(tmpdir(), `espalier-bench-${schema}`);
  if (!existsSync(kept)) {
    const folder = mkdtempSync(`${kept}-`);
    try {
      const bred = await breedThesisRun();
      const addThesis = (archive: Archive): number =>
        archiveRun(archive, problemOf(1024, 50), bred, { name: 'Thesis-sized' });
      archiveAt(join(folder, 'thesis.sqlite'), addThesis);
      archiveAt(join(folder, 'million.sqlite'), (archive) => {
        for (let run = 0; run < FILLER_RUNS; run++) {
          archiveRun(archive, problemOf(1024, 50), splices(bred, 1024, 50), { name: 'Filler' });
        }
        archiveRun(archive, problemOf(100_000, 2), splices(bred, 100_000, 2), { name: 'Huge' });
        addThesis(archive);
      });
      renameSync(folder, kept);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
  return { thesis: join(kept, 'thesis.sqlite'), million: join(kept, 'million.sqlite') };
}
