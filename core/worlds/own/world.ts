import { recentlyUsed } from '../../collections';
import { InputError, required, unlessRefused } from '../../errors';
import { JsonFile } from '../../json-file';
import { readVocabulary } from '../../language/checking/vocabulary-file';
import type { SourceFile } from '../../language/syntax/diagnostics';
import type { Vocabulary } from '../../language/vocabulary/vocabulary';
import { memberName } from '../files/ranges';
import { readScenarioFile, scenarioText } from '../files/reading';
import {
  columnsOf,
  costSign,
  type EpisodeTable,
  type Family,
  type Scenario,
  type SearchHints,
  type Variant,
  type World,
} from '../world';
import { columnsFor, FITNESS } from './columns';
import type { WorldDeclaration } from './declaration';
import { hintsFor, isProgram } from './hints';
import { declaredRanges, drawnText, settingsOn } from './ranges';
import {
  examineOwnScenario,
  type OwnSettings,
  usualSettingsOf,
  VERSION_KEY,
} from './scenario-file';
import { NO_SURVEY, rulesVersionOf, WorldVersion } from './version';

/** How many turns of a module take about as long as one of Left4Sim's episodes. */
const MODULE_TURNS = 1000;
/** A program's turns are far slower than a module's. */
const PROGRAM_EPISODES = 100;

/** A user's world, as data. Its simulator is run elsewhere, and only with consent. */
export interface OwnWorld extends World<OwnScenario> {
  readonly version: WorldVersion;
  readonly declaration: WorldDeclaration;
}

export class OwnScenario implements Scenario {
  readonly objective = 'fitness';
  readonly leaves = [];
  readonly name: string;
  readonly description: string;
  readonly better: Scenario['better'];
  readonly warnings: readonly string[];
  readonly fitnessRange: Scenario['fitnessRange'];
  readonly fitnessScale: number;
  readonly faultFitness: number;
  readonly episodeCost: number;
  readonly hints: SearchHints;
  readonly json: string;

  constructor(
    readonly world: OwnWorld,
    readonly settings: OwnSettings,
  ) {
    const { version, declaration } = world;
    const { survey } = version;
    const [least, greatest] = declaration.fitnessRange ?? survey.fitness;
    this.name = settings.name;
    this.description = settings.description;
    this.better = declaration.better;
    this.warnings = survey.warnings;
    this.fitnessRange = declaration.fitnessRange ?? [-Infinity, Infinity];
    this.fitnessScale = greatest - least || Math.abs(least) || 1;
    const worst = this.better === 'lower' ? greatest : least;
    this.faultFitness = worst + costSign(this.better) * this.fitnessScale;
    this.episodeCost = Math.min(settings.turns, survey.turns) / MODULE_TURNS;
    this.hints = hintsFor(world.vocabulary, survey, settings);
    this.json = scenarioText(version.file, { ...settings, [VERSION_KEY]: version });
  }

  get family(): Family | undefined {
    const { world, settings } = this;
    const member = (seed: number): OwnScenario =>
      new OwnScenario(world, {
        ...settings,
        name: memberName(settings.name, seed),
        settings: settingsOn({ ...settings, declaration: world.declaration }, seed),
        ranges: undefined,
      });
    return settings.ranges && { member, isUnlimited: true };
  }

  /** Within its own ranges, or else within those that its world declares. */
  variant(seed: number): Variant | undefined {
    const { world, settings } = this;
    const { declaration } = world;
    const ranges = settings.ranges ?? declaredRanges(declaration);
    const drawn = new OwnScenario(world, { ...settings, ranges }).family?.member(seed);
    if (!ranges || !(drawn instanceof OwnScenario)) return undefined;
    const { values, kind } = drawnText({ ...drawn.settings, declaration, ranges });
    const scenario = new OwnScenario(world, { ...drawn.settings, description: values });
    return { scenario, kind, isWinnable: false };
  }

  /** On other seeds, its ranges give other settings. */
  heldOut(): Scenario | undefined {
    return this.settings.ranges && this;
  }

  fitness({ turns, values }: EpisodeTable): Float64Array {
    const [stride, column] = [values.length / turns.length, columnsOf(this.world).indexOf(FITNESS)];
    return Float64Array.from(turns, (_, episode) => values[episode * stride + column]!);
  }

  relativeTo(): Scenario {
    return this;
  }
}

/** What a world is called: as its file says, or else by that file's name, or for `world.json`, its folder's. */
export function titleOf({ declaration, source, world }: Vocabulary): string {
  const [file = '', folder] = (source?.file ?? world).split(/[/\\]/).toReversed();
  const name = file.replace(/\.json$/i, '');
  return declaration?.title ?? ((name.toLowerCase() === 'world' && folder) || name);
}

/** Enough for all the versions that a window shows at once. */
const MOST_KEPT = 32;
const known = new Map<string, OwnWorld>();

/** Equal versions give the same object. */
export function ownWorldOf(given: WorldVersion): OwnWorld {
  // This also puts its keys in one order.
  const version = WorldVersion.parse(given, { jitless: true });
  return recentlyUsed(known, JSON.stringify(version), MOST_KEPT, () => worldOf(version));
}

/** All that a vocabulary tells without running anything: enough for forms, though not for scores. */
export function declaredWorld({ file, text }: SourceFile): OwnWorld {
  return ownWorldOf({ file, vocabulary: text, revision: '0'.repeat(16), survey: NO_SURVEY });
}

function worldOf(version: WorldVersion): OwnWorld {
  const { file, revision, survey } = version;
  const vocabulary = readVocabulary({ file, text: version.vocabulary }, file);
  const declaration = required(vocabulary.declaration);
  const settings = usualSettingsOf(declaration);
  const world: OwnWorld = {
    name: file,
    title: titleOf(vocabulary),
    agentNoun: declaration.agentNoun,
    rulesVersion: rulesVersionOf(revision),
    ...columnsFor(vocabulary, survey),
    usualEpisodes: declaration.episodes ?? (isProgram(vocabulary) ? PROGRAM_EPISODES : undefined),
    scenarioNames: [settings.name],
    version,
    declaration,
    vocabulary,
    scenario: (name) => (name.toLowerCase() === usual.name ? usual : undefined),
    parseScenario: (source) =>
      new OwnScenario(
        world,
        readScenarioFile(source, (value, name) => examineOwnScenario(declaration, value, name)),
      ),
  };
  const usual = new OwnScenario(world, settings);
  return world;
}

/** The world that a scenario's `json` was written by. */
export function ownWorldIn(scenario: SourceFile): OwnWorld {
  const stored = unlessRefused(() => new JsonFile(scenario).value[VERSION_KEY]);
  const version = WorldVersion.safeParse(stored, { jitless: true }).data;
  if (!version) throw new InputError(`${scenario.file} does not say what its world is like.`);
  return ownWorldOf(version);
}
