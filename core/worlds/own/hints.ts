import type { Vocabulary } from '../../language/vocabulary/vocabulary';
import type { Scale, SearchHints } from '../world';
import { agentMethodsOf } from './answers';
import { type OwnSettings, usualSettingsOf } from './scenario-file';
import type { Survey } from './version';

/** How many turns a search plays at most. They go by the kind of simulator, as the clock would not repeat. */
const TURNS = { module: 400e6, program: 30e6, talkative: 5e6 };
/** Good trees may last far longer than the survey's random ones. */
const OUTLASTING = 10;

export function isProgram({ declaration }: Vocabulary): boolean {
  return declaration?.simulator?.command !== undefined;
}

function kindOf(vocabulary: Vocabulary): keyof typeof TURNS {
  if (!isProgram(vocabulary)) return 'module';
  // A program's tasks, and its readings with arguments, each take a message of their own.
  const isTalkative = agentMethodsOf(vocabulary).some(
    ({ role, fn }) => role === 'task' || (role !== 'action' && fn.slots.length > 0),
  );
  return isTalkative ? 'talkative' : 'program';
}

/** The file's range if it gives one, or else what the survey saw. */
export function scalesOf(vocabulary: Vocabulary, { readings }: Survey): Map<string, Scale> {
  const seen = new Map(readings.map((reading) => [reading.name, reading]));
  const entries = agentMethodsOf(vocabulary).flatMap(({ name, fn }) => {
    const { quantiles = [], isWhole: wasWhole = false } = seen.get(name) ?? {};
    const [low = 0, high = 0] = [quantiles[0], quantiles.at(-1)];
    const [least, greatest] = fn.usualRange ?? [low, high];
    const isWhole = wasWhole && low < high && [least, greatest].every(Number.isInteger);
    const isUsable = least < greatest && Number.isFinite(greatest - least);
    const within = quantiles.filter((value) => value >= least && value <= greatest);
    const isTelling = new Set(within).size > 1;
    const scale = { least, greatest, isWhole, ...(isTelling && { quantiles: within }) };
    return isUsable ? [[name, scale] as const] : [];
  });
  return new Map(entries);
}

export function hintsFor(vocabulary: Vocabulary, survey: Survey, given: OwnSettings): SearchHints {
  const { declaration } = vocabulary;
  const usual = declaration && usualSettingsOf(declaration);
  const likely = Math.min(given.turns, OUTLASTING * Math.max(1, survey.turns));
  const turns = declaration?.turns === undefined ? likely : given.turns;
  // The survey played only the usual scenario, and another may turn some noise on.
  const isSurveyed =
    !given.ranges &&
    given.turns <= (usual?.turns ?? 0) &&
    Object.entries(given.settings).every(([name, value]) => value === usual?.settings[name]);
  return {
    readings: scalesOf(vocabulary, survey),
    turns: likely,
    episodes: Math.ceil(TURNS[kindOf(vocabulary)] / turns),
    ignoresSeed: survey.ignoresSeed && isSurveyed,
    lacksDescriptors: declaration?.descriptors.length === 0,
  };
}
