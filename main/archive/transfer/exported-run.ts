import { InputError, required } from '#core/errors';
import type { Individual } from '#core/evolution/individual';
import { presetNamed } from '#core/evolution/problem';
import type { Generation, Task } from '#core/evolution/search';
import type { GenerationStatistics } from '#core/evolution/statistics';
import { tunerNamed } from '#core/evolution/tuning/problem';
import { ECJ_PRESET } from '#core/formats/names';
import { ResolvedReader } from '#core/language/checking/resolved';
import { assertSound, type TreeDocument } from '#core/language/program/document';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { parseTreeFile, worldNamed } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';

import { paramsIn } from '../generations';
import type { ImportedRun } from './importer';
import { damagedRun, type ExportedGeneration, type ExportedRun, parseExportedRun } from './shape';

/** The run in an exported file. Its generations are checked as they are drawn. */
export function readExportedRun(source: SourceFile): ImportedRun {
  const run = parseExportedRun(source);
  const reader = new RunReader(source.file, run);
  return { ...run, task: reader.task, generations: reader.generations() };
}

class RunReader {
  readonly task: Task;
  private readonly lines: string[] = [];
  private readonly trees = new ResolvedReader((text) => parseTreeFile({ file: 'tree', text }));

  constructor(
    private readonly file: string,
    private readonly run: ExportedRun,
  ) {
    const { settings, champion, generations } = run;
    const world = this.at('world', () => worldNamed(run.world));
    const keys = world.measures.map(({ key }) => key);
    this.expect('measures', String(keys) === String(run.measures), `they are not ${world.title}'s`);
    this.at('settings.preset', () => {
      if (settings.tuning) tunerNamed(settings.preset);
      else if (settings.preset !== ECJ_PRESET) presetNamed(settings.preset);
    });
    const isPlanned = generations.length <= settings.generations;
    this.expect('generations', isPlanned, 'there are more than its settings plan');
    const chosen = champion && generations[champion.generation]?.individuals[champion.slot];
    const needsOne = champion !== null || run.status === 'finished';
    this.expect('champion', Boolean(chosen) || !needsOne, 'it is no such individual');
    const isTested = !champion || champion.tests.length === run.testOn.length;
    this.expect('champion.tests', isTested, 'they are not those of testOn');

    const scenarioAt =
      (field: string) =>
      (text: string): Scenario =>
        this.at(field, () => world.parseScenario({ file: 'scenario', text }));
    const documentAt = (field: string, text: string): TreeDocument => {
      const document = parseTreeFile({ file: 'tree', text });
      this.at(field, () => assertSound(document));
      this.expect(field, document.vocabulary === world.vocabulary, 'it is for another world');
      return document;
    };
    run.seeds.forEach(({ program }, place) => documentAt(`seeds[${place}]`, program));
    this.task = {
      scenario: scenarioAt('scenario')(run.scenario),
      alsoTrainOn: run.alsoTrainOn.map(scenarioAt('alsoTrainOn')),
      testOn: run.testOn.map(scenarioAt('testOn')),
      settings,
      declarations: documentAt('declarations', run.declarations).declarations,
      warnings: [],
    };
  }

  *generations(): Generator<[Generation, GenerationStatistics]> {
    const { generations, state } = this.run;
    for (const [index, { statistics, lines, individuals }] of generations.entries()) {
      const field = `generations[${index}]`;
      const slots = [statistics.bestSlot, ...statistics.niches.map(({ slot }) => slot)];
      const isIts =
        statistics.generation === index && slots.every((slot) => slot < individuals.length);
      this.expect(`${field}.statistics`, isIts, 'they are those of another generation');
      for (const line of lines) this.lines.push(line);
      const parents = generations[index - 1]?.individuals.length ?? 0;
      const read = individuals.map((each, slot) =>
        this.individual(`${field}.individuals[${slot}]`, each, parents),
      );
      const { episodes } = statistics;
      const isLast = index === generations.length - 1;
      yield [{ index, individuals: read, episodes, state: isLast ? state : null }, statistics];
    }
  }

  private individual(
    field: string,
    { lines: places, seed, ...rest }: ExportedGeneration['individuals'][number],
    possibleParents: number,
  ): Individual {
    const { seeds, settings, measures, declarations } = this.run;
    const isSound =
      places.every((place) => place < this.lines.length) &&
      rest.parents.every((slot) => slot < possibleParents) &&
      [...rest.ancestry, seed ?? -1].every((place) => place < seeds.length);
    this.expect(field, isSound, 'it names a line, a parent or a seed that the file lacks');
    const lines = places.map((place) => required(this.lines[place]));
    const program = this.at(field, () => this.trees.read(declarations + lines.join('\n')));
    const params = paramsIn(lines);
    const genes = settings.tuning?.genes.length ?? 0;
    const fits =
      program.trees.length === settings.team &&
      rest.measures.length === settings.team * measures.length &&
      (params?.length ?? 0) === genes &&
      program.declarations.length === this.task.declarations.length + genes;
    this.expect(field, fits, "it does not have the run's team, measures or params");
    return { ...rest, seed: seed ?? undefined, trees: program.trees, params };
  }

  private expect(field: string, holds: boolean, problem: string): void {
    if (!holds) throw damagedRun(this.file, field, problem);
  }

  private at<T>(field: string, read: () => T): T {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw damagedRun(this.file, field, error.message.replace(/\.$/, ''));
    }
  }
}
