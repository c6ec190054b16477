import { episodeSeed } from '../../analysis/episodes';
import { required, unlessRefused } from '../../errors';
import { buildTask, buildTree } from '../../evolution/builders';
import { primitiveSetOf } from '../../evolution/primitive-set';
import { call, type Node } from '../../language/program/node';
import { BUILTINS } from '../../language/vocabulary/builtins';
import type { Vocabulary } from '../../language/vocabulary/vocabulary';
import { LIMITS } from '../../limits';
import { Random } from '../../random';
import { grouped } from '../../wording';
import { agentMethodsOf } from './answers';
import { type EpisodePlayer, Team } from './episode';
import { usualSettingsOf } from './scenario-file';
import { type Ending, SimulatorError } from './simulation';
import type { Survey } from './version';

/** Each command that plays pays for these, so they are few. */
const TREES = 12;
const REPEATED = 4;
const DEPTH = 4;
/** Fixed, so that the same files give the same survey everywhere. */
const SEED = 0;

interface Sample {
  readonly team: Team;
  readonly seed: number;
}

/** One that only waits, which needs no method, and then random ones if the vocabulary can make any. */
function samplesFor(vocabulary: Vocabulary): Sample[] {
  const hasTasks = agentMethodsOf(vocabulary).some(({ role }) => role === 'task');
  const functions = hasTasks ? 'tasks' : 'all';
  const primitives = unlessRefused(() => primitiveSetOf(vocabulary, [], { functions, team: 1 }));
  const random = new Random(SEED);
  return Array.from({ length: TREES }, (_, place) => {
    let tree: Node = call(BUILTINS.Wait);
    if (primitives && place > 0) {
      tree = hasTasks
        ? buildTask(primitives, random, 'grow', DEPTH)
        : buildTree(primitives, random, 'action', 'full', 1 + (place % DEPTH));
    }
    return {
      team: new Team({ vocabulary, declarations: [], trees: [tree] }),
      seed: episodeSeed(SEED, place),
    };
  });
}

const textOf = (ending: Ending | undefined): string =>
  JSON.stringify([ending, [...(ending?.amounts ?? [])]]);

/** Learns what a vocabulary file may leave unsaid, and whether a seed decides an episode. */
export function surveyOf(player: EpisodePlayer, vocabulary: Vocabulary): Survey {
  const declaration = required(vocabulary.declaration);
  const usual = usualSettingsOf(declaration);
  const errors: SimulatorError[] = [];
  /** The user's own tree may well keep clear of a fault that a random one meets. */
  const play = (samples: readonly Sample[], isSerial: boolean): (Ending | undefined)[] => {
    const endings = samples.map((): Ending | undefined => undefined);
    const episodes = samples.map((sample, place) => ({
      ...sample,
      ended: (ending: Ending) => (endings[place] = ending),
      faulted() {},
    }));
    try {
      player.play(episodes, { ...usual, declaration, isSerial });
    } catch (error) {
      if (!(error instanceof SimulatorError) || error.where.isFatal) throw error;
      errors.push(error);
    }
    return endings;
  };
  const played = samplesFor(vocabulary).flatMap((sample) =>
    play([sample], true).flatMap((ending) => (ending ? [{ ...sample, ending }] : [])),
  );
  if (played.length === 0) throw required(errors[0]);

  const repeated = played.slice(-REPEATED).toReversed();
  const firstToDiffer = (isSerial: boolean): Sample | undefined => {
    const again = play(repeated, isSerial);
    return repeated.find(({ ending }, place) => textOf(ending) !== textOf(again[place]));
  };
  const differs = firstToDiffer(false);
  const unrepeatable = differs && firstToDiffer(true);

  const endings = played.map(({ ending }) => ending);
  const scores = endings.map(({ fitness }) => fitness);
  const measures = new Set(endings.flatMap(({ amounts }) => [...amounts.keys()]));
  const isCutShort = declaration.turns === undefined && endings.some((each) => each.isOutOfTurns);
  return {
    measures: [...measures].slice(0, LIMITS.ownMeasures),
    fitness: [Math.min(...scores), Math.max(...scores)],
    turns: Math.max(...endings.map(({ turns }) => turns)),
    isSerial: differs !== undefined,
    warnings: [
      ...(unrepeatable ? [twoResults(unrepeatable.seed)] : []),
      ...(isCutShort ? [cutShort(usual.turns)] : []),
    ],
  };
}

function twoResults(seed: number): string {
  return (
    `The simulator gave two results for seed ${seed}. So a replay may not show the episode that was scored, ` +
    'Compare and pruning lose the precision of shared seeds, and a run will not repeat or resume to the same result. ' +
    'Draw all randomness from the seed or the random function that start is given, and keep nothing between episodes.'
  );
}

function cutShort(turns: number): string {
  return `Some episodes do not end by themselves, and are cut short after ${grouped(turns)} turns. Set "turns" in the vocabulary to choose the limit.`;
}
