import { episodeSeeds } from '../analysis/episodes';
import { type Summary, summarise } from '../analysis/summary';
import { required } from '../errors';
import { deriveSeed } from '../random';
import { listed } from '../wording';
import { costSign, fitnessScaleNear, type Scenario } from '../worlds/world';
import {
  type Champion,
  type ScenarioScore,
  STREAM,
  type Suite,
  type Task,
  type Trial,
} from './search';
import type { PlayOn } from './suite';

/* How a champion does away from where it was trained, which every report of one says. */

/** Enough to tell a rate to within five points. Each may have a map to build, which is slow. */
const MOST_EPISODES = 500;
/** The share of the scale of fitness that a champion may lose elsewhere, and still generalise. */
const TOLERANCE = 0.05;

export function heldOutOf({ scenario, alsoTrainOn }: Suite): Scenario | undefined {
  const training = [scenario, ...alsoTrainOn];
  return training.flatMap((each) => each.heldOut?.(training) ?? [])[0];
}

export function unseenEpisodes(task: Task): number {
  return heldOutOf(task) ? Math.min(MOST_EPISODES, task.settings.championEpisodes) : 0;
}

/** Scores a champion on what its world holds out from the run's training, if there is anything. */
export async function testUnseen(
  task: Task,
  { program }: Pick<Trial, 'program'>,
  playOn: PlayOn,
): Promise<Champion['unseen']> {
  const heldOut = heldOutOf(task);
  if (!heldOut) return undefined;
  const seeds = episodeSeeds(deriveSeed(task.settings.seed, STREAM.unseen), unseenEpisodes(task));
  const [table] = await playOn(heldOut, [{ program, seeds }]);
  return { scenario: heldOut.name, summary: summarise(heldOut, required(table)) };
}

/** From the worst. `unclear` means that the episodes were too few to tell. */
const VERDICTS = ['worse', 'unclear', 'holds'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** A champion's score somewhere, beside its score in training. */
export interface ScoreElsewhere {
  /** Such as "varied", or "new members of varied". */
  readonly place: string;
  readonly summary: Summary;
  /** Where it was trained, there is none. Nor is there where fitness is weighed differently. */
  readonly verdict?: Verdict;
}

export interface Generalisation {
  readonly trained: ScoreElsewhere;
  readonly unseen?: ScoreElsewhere;
  /** On the scenarios that the run was told to test on. */
  readonly tests: readonly ScoreElsewhere[];
  /** The worst of theirs. */
  readonly verdict?: Verdict;
  /** That in a sentence or two, or else why there is none. */
  readonly text: string;
}

/** Whether the loss of fitness, within its 95% interval, is past the tolerance. */
export function verdictOn(scenario: Scenario, trained: Summary, elsewhere: Summary): Verdict {
  if (elsewhere.fault !== undefined && trained.fault === undefined) return 'worse';
  const loss = costSign(scenario.better) * (elsewhere.fitness - trained.fitness);
  const reach = ({ fitnessLow, fitnessHigh }: Summary): number => (fitnessHigh - fitnessLow) / 2;
  const margin = Math.hypot(reach(trained), reach(elsewhere));
  const tolerated = TOLERANCE * fitnessScaleNear(scenario, [trained.fitness, elsewhere.fitness]);
  if (loss > tolerated) return loss > margin ? 'worse' : 'unclear';
  return loss + margin <= 2 * tolerated ? 'holds' : 'unclear';
}

type Scored = Pick<Champion, 'summary' | 'tests' | 'unseen'>;

export function generalisationOf(suite: Suite, champion: Scored): Generalisation {
  const { scenario, alsoTrainOn, testOn } = suite;
  const unseen = champion.unseen && judgedUnseen(suite, champion.summary, champion.unseen);
  const tests = champion.tests.map(({ scenario: place, summary }, at) => {
    const isAlike = testOn[at]?.objective === scenario.objective;
    const verdict = isAlike ? verdictOn(scenario, champion.summary, summary) : undefined;
    return { place, summary, verdict };
  });
  const all = [...(unseen ? [unseen] : []), ...tests];
  const verdict = VERDICTS.find((wanted) => all.some((each) => each.verdict === wanted));
  const others = alsoTrainOn.length > 0 ? ` and ${alsoTrainOn.length} more` : '';
  const places = new Set(all.filter((each) => each.verdict === verdict).map(({ place }) => place));
  return {
    trained: { place: `${scenario.name}${others}`, summary: champion.summary },
    unseen,
    tests,
    verdict,
    text: verdict ? verdictText(suite, verdict, listed([...places])) : whyUntested(suite),
  };
}

/** The champion's own score is then already one on members that it never met. */
function drawsAfresh({ scenario, alsoTrainOn }: Suite): boolean {
  return alsoTrainOn.length === 0 && scenario.family?.isUnlimited === true;
}

function judgedUnseen(suite: Suite, trained: Summary, unseen: ScenarioScore): ScoreElsewhere {
  const { scenario: name, summary } = unseen;
  const isOwnFamily = [suite.scenario, ...suite.alsoTrainOn].some(
    (each) => each.family && each.name === name,
  );
  // Two samples of one distribution differ only by chance, which must raise no alarm.
  const isSameDraw = drawsAfresh(suite) && summary.fault === undefined;
  return {
    place: isOwnFamily ? `new members of ${name}` : name,
    summary,
    verdict: isSameDraw ? 'holds' : verdictOn(suite.scenario, trained, summary),
  };
}

function verdictText(suite: Suite, verdict: Verdict, places: string): string {
  if (verdict === 'holds' && drawsAfresh(suite) && suite.testOn.length === 0) {
    return (
      `Both scores are from fresh draws of ${suite.scenario.name}, so they differ only by chance. ` +
      'To look beyond this family, give the run other scenarios to test on.'
    );
  }
  if (verdict === 'holds') return `The champion does about as well on ${places}, or better.`;
  if (verdict === 'unclear')
    return `There are too few episodes to tell whether the champion does as well on ${places}.`;
  return `The champion does not generalise: it does clearly worse on ${places}. ${cureFor(suite)}`;
}

function cureFor(suite: Suite): string {
  const { scenario, alsoTrainOn } = suite;
  if ([scenario, ...alsoTrainOn].some(({ family }) => family))
    return 'Try training on a larger or a broader family.';
  const heldOut = heldOutOf(suite);
  return heldOut?.family
    ? `Try training on ${heldOut.name}.`
    : 'Try training on several scenarios at once.';
}

function whyUntested(suite: Suite): string {
  const heldOut = heldOutOf(suite);
  if (heldOut)
    return `This champion was stored without a score on unseen scenarios. Test it on ${heldOut.name} to get one.`;
  const cure = suite.scenario.world.version
    ? 'Give the scenario ranges for its settings, or give the run other scenarios to test on.'
    : 'Give the run other scenarios to test on.';
  return `There is no unseen scenario to score the champion on, so it may suit only its own. ${cure}`;
}
