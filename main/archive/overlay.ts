import { createHash } from 'node:crypto';

import { compareRepeats, type Repeat, type RepeatComparison } from '#core/analysis/repeats';
import { DEFAULT } from '#core/evolution/default/preset';
import type { TuningSettings } from '#core/evolution/tuning/locks';

import type { Archive } from './archive';
import type { RunRecord, SeedRecord } from './records';

export interface OverlaidRun extends Pick<Repeat, 'id' | 'seed' | 'better' | 'curve' | 'champion'> {
  readonly name: string;
}

export interface Overlay extends RepeatComparison {
  readonly runs: readonly OverlaidRun[];
}

/** The curves of some runs, and how those that repeat one set of settings compare with the rest. */
export function overlayOf(archive: Archive, ids: readonly number[]): Overlay {
  const records = [...new Set(ids)].toSorted((a, b) => a - b).map((id) => archive.runs.get(id));
  const title = titler();
  const runs = records.map((run) => ({
    id: run.id,
    name: run.name,
    seed: run.seed,
    better: run.better,
    settings: settingsOf(run, title),
    objective: hashOf([run.rulesVersion, run.scenario, run.alsoTrainOn]),
    curve: archive.generations.curve(run.id),
    // A champion from before an extension is not the result of these settings.
    champion: run.status === 'finished' ? run.bestFitness : null,
  }));
  return { runs, ...compareRepeats(runs) };
}

type Titler = (name: string, content: unknown) => string;

/** Two files may have one name and different texts, and then the later gets a number. */
function titler(): Titler {
  const versions = new Map<string, string[]>();
  return (name, content) => {
    const hash = hashOf(content);
    const known = [...new Set([...(versions.get(name) ?? []), hash])];
    versions.set(name, known);
    return known[0] === hash ? name : `${name} (${known.indexOf(hash) + 1})`;
  };
}

/** The budget is left out, because the number of generations already allows for it. */
function settingsOf(run: RunRecord, title: Titler): Record<string, string> {
  const { preset, population, generations, team, sharedTree, functions, search, tuning } =
    run.settings;
  const seeds = run.seeds.map((seed) => title(seed.name, seed.program) + useOf(seed));
  const others = run.alsoTrainOn.length > 0 ? ` and ${run.alsoTrainOn.length} more` : '';
  const settings = {
    scenario: title(run.scenarioName + others, [run.scenario, run.alsoTrainOn]),
    rules: run.rulesVersion,
    preset,
    population,
    generations,
    team: sharedTree && team > 1 ? `${team} with one tree` : team,
    functions:
      typeof functions === 'string' ? functions : title(`${functions.length} chosen`, functions),
    seeds: seeds.join(' + ') || 'none',
    ...(tuning && { locks: locksOf(tuning) }),
    ...(preset === DEFAULT.name && { extended: extensionsOf(run) }),
    ...search,
  };
  return Object.fromEntries(Object.entries(settings).map(([name, value]) => [name, String(value)]));
}

/** Locks of different genes are listed in one order, whichever was made first. */
function locksOf({ locks }: TuningSettings): string {
  const texts = locks
    .toSorted((a, b) => a.generation - b.generation || a.gene.localeCompare(b.gene, 'en'))
    .map(({ gene, value, generation }) => {
      const change = value === null ? `${gene} freed` : `${gene}=${value}`;
      return generation > 0 ? `${change} from generation ${generation}` : change;
    });
  return texts.join(', ') || 'none';
}

/** The default preset paces itself by its planned length, so an extended run is not one planned that long. */
function extensionsOf({ events }: RunRecord): string {
  const times = events.filter(({ kind, generation }) => kind === 'extended' && generation > 0);
  return times.map(({ generation }) => `at generation ${generation}`).join(', ') || 'never';
}

/** How a seed was used, in brackets, unless it simply entered whole at the start. */
function useOf({ use = 'whole', share, offerDefines, generation = 0 }: SeedRecord): string {
  const facts = [
    use !== 'whole' && use,
    share !== undefined && `${Number((100 * share).toPrecision(12))}%`,
    offerDefines === true && 'defines offered',
    generation > 0 && `from generation ${generation}`,
  ].filter((fact) => fact !== false);
  return facts.length > 0 ? ` (${facts.join(', ')})` : '';
}

function hashOf(content: unknown): string {
  return createHash('sha256').update(JSON.stringify(content)).digest('base64');
}
