import { type TaskName, taskNameOf, TASKS } from '../../language/vocabulary/tasks';
import type { FunctionSpec } from '../../language/vocabulary/vocabulary';
import { withArticle } from '../../wording';
import { BEHAVIOURS } from '../behaviours';
import { passing } from '../kinds/decorators';
import { type Kind, Ports } from '../ports';
import * as controls from './nav2-controls';
import * as decorators from './nav2-decorators';
import { blackboardCheck, manualSelector } from './version3';

/** How a control or a decorator of the user's own is ticked, whose real code is in their program. */
export interface OwnNode {
  readonly kind: Kind;
  /** What is taken for granted, as a sentence that follows the node's name. */
  readonly assumes?: string;
  /** What only a robot or a person could tell it, and what the answer is unless its host gives one. */
  readonly asks?: {
    readonly type: 'condition' | 'number';
    readonly help: string;
    readonly usually: string;
  };
  /** The ports whose numbers it cannot do without. */
  readonly reads?: readonly string[];
  /** Why it halts a child, as a clause, if that is never because of another. */
  readonly haltsWhen?: string;
  /** The built-in task whose reasons for a halt it shares. */
  readonly haltsLike?: TaskName;
  /** It is not known, and nothing but its name and role says what it does. */
  readonly isGuess?: boolean;
}

const check = (type: string): OwnNode => ({
  kind: blackboardCheck(type),
  haltsLike: 'WhileDoElse',
});

const CONTROLS: ReadonlyMap<string, OwnNode> = new Map(
  Object.entries<OwnNode>({
    PipelineSequence: { kind: controls.pipelineSequence },
    NonblockingSequence: { kind: controls.nonblockingSequence },
    PersistentSequence: { kind: controls.persistentSequence, reads: ['current_child_idx'] },
    RecoveryNode: { kind: controls.recoveryNode, reads: ['number_of_retries'] },
    RoundRobin: { kind: controls.roundRobin, reads: ['wrap_around'] },
    PauseResumeController: {
      kind: controls.pauseResumeController,
      haltsWhen: 'a pause was asked for or was over',
      assumes: 'is never asked to pause, so it ticks only its first child.',
      asks: { type: 'condition', help: 'Whether a pause is wanted.', usually: 'F' },
    },
    ManualSelector: {
      kind: manualSelector,
      assumes: 'has no one to ask, so it chooses its first child.',
      asks: { type: 'number', help: 'The child that is chosen, from 1.', usually: '1' },
    },
  }),
);

const DECORATORS: ReadonlyMap<string, OwnNode> = new Map(
  Object.entries<OwnNode>({
    RateController: { kind: decorators.rateController, reads: ['hz'] },
    SingleTrigger: { kind: decorators.singleTrigger },
    DistanceController: {
      kind: decorators.distanceController,
      reads: ['distance'],
      assumes: `takes the robot to move steadily at ${decorators.ASSUMED_SPEED} m/s.`,
    },
    SpeedController: {
      kind: decorators.speedController,
      reads: ['max_rate'],
      assumes: 'takes the robot to move at max_speed, so it ticks its child at max_rate.',
    },
    GoalUpdatedController: {
      kind: decorators.goalUpdatedController,
      assumes: 'sees a new goal only when the key of its goal or goals is given another value.',
    },
    GoalUpdater: {
      kind: decorators.goalUpdater,
      assumes: 'hears no update, so it passes on the goal that it is given.',
    },
    PathLongerOnApproach: {
      kind: decorators.pathLongerOnApproach,
      assumes: 'never finds the path longer, so it succeeds without ticking its child.',
      asks: { type: 'condition', help: 'Whether the path has grown, near the goal.', usually: 'F' },
    },
    BlackboardCheckInt: check('number'),
    BlackboardCheckDouble: check('number'),
    BlackboardCheckString: check('text'),
    BlackboardCheckBool: check('condition'),
  }),
);

const WRAPPING_ROUND_ROBIN: OwnNode = {
  kind: controls.roundRobin,
  assumes:
    'has no wrap_around port here, so it goes back to its first child after its last, as in Nav2 up to Kilted. Later releases fail there.',
};

const PASSING: OwnNode = {
  kind: passing,
  assumes: 'is an unknown decorator, so it ticks its child and gives the same result.',
  isGuess: true,
};

/** What the name of a control plainly says. The first that matches counts. */
const NAMED_LIKE: readonly (readonly [RegExp, TaskName])[] = [
  [/reactive.*(?:fallback|selector)|(?:fallback|selector).*reactive/i, 'ReactiveFallback'],
  [/fallback|selector/i, 'Fallback'],
  [/parallel/i, 'Parallel'],
  [/^if_?then_?else|if_?then_?else$/i, 'IfThenElse'],
  [/reactive/i, 'ReactiveSequence'],
  [/sequence.*(?:star$|memory)|memory.*sequence/i, 'SequenceWithMemory'],
];

function guessedControl({ name }: FunctionSpec): OwnNode {
  const [, like = 'Sequence'] = NAMED_LIKE.find(([pattern]) => pattern.test(name)) ?? [];
  return {
    // Its own ports may mean anything, so the built-in task has its defaults.
    kind: ({ node, tasks, board, host }) =>
      BEHAVIOURS[like](new Ports({ ...node, fn: TASKS[like], children: tasks }, board, host)),
    assumes: `is an unknown control, so it is ticked as ${withArticle(like)}.`,
    haltsLike: like,
    isGuess: true,
  };
}

/** Whether a function holds tasks, but is none of the built-in ones. */
export function isOwnNode(fn: FunctionSpec): boolean {
  return fn.role !== undefined && !taskNameOf(fn);
}

export function ownNodeOf(fn: FunctionSpec): OwnNode | undefined {
  if (!isOwnNode(fn)) return undefined;
  const { name, role, ports = [] } = fn;
  // A control that has one child, and no model, passes for a decorator.
  if (role !== 'control') return DECORATORS.get(name) ?? CONTROLS.get(name) ?? PASSING;
  if (name === 'RoundRobin' && !ports.some(({ label }) => label === 'wrap_around'))
    return WRAPPING_ROUND_ROBIN;
  return CONTROLS.get(name) ?? guessedControl(fn);
}
