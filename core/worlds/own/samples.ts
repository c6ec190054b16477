import { episodeSeed } from '../../analysis/episodes';
import { required, unlessRefused } from '../../errors';
import { buildTask, buildTree, callWith } from '../../evolution/builders';
import { type PrimitiveSet, primitiveSetOf } from '../../evolution/primitive-set';
import { call, type Node, numberLiteral } from '../../language/program/node';
import { BUILTINS, builtinOf } from '../../language/vocabulary/builtins';
import { TASKS } from '../../language/vocabulary/tasks';
import type { Vocabulary } from '../../language/vocabulary/vocabulary';
import { Random } from '../../random';
import { agentMethodsOf } from './answers';
import { Team } from './episode';
import { hintsFor } from './hints';
import { usualSettingsOf } from './scenario-file';
import { NO_SURVEY } from './version';

/** Each command that plays pays for these, so they are few. */
const TREES = 12;
const DEPTH = 4;
/** The most numbers that one tree reads for the survey's sake. */
const MOST_READ = 16;
/** Fixed, so that the same files give the same survey everywhere. */
const SEED = 0;

/** An episode of a survey. */
export interface Sample {
  readonly team: Team;
  readonly seed: number;
}

/** One that only waits, which needs no method, and then random ones if the vocabulary can make any. */
export function samplesFor(vocabulary: Vocabulary): Sample[] {
  const hasTasks = agentMethodsOf(vocabulary).some(({ role }) => role === 'task');
  const settings = { functions: hasTasks ? 'tasks' : 'all', team: 1 } as const;
  // These trees must draw no lots, or they would hide that the simulator ignores its seed.
  const usual = usualSettingsOf(required(vocabulary.declaration));
  const hints = hintsFor(vocabulary, { ...NO_SURVEY, ignoresSeed: true }, usual);
  const primitives = unlessRefused(() => primitiveSetOf(vocabulary, [], settings, hints));
  const random = new Random(SEED);
  return Array.from({ length: TREES }, (_, place) => {
    let tree: Node = call(BUILTINS.Wait);
    if (primitives && place > 0) {
      tree = hasTasks
        ? buildTask(primitives, random, 'grow', DEPTH)
        : buildTree(primitives, random, 'action', 'full', 1 + (place % DEPTH));
      tree = readingNumbers(tree, primitives, random);
    }
    return {
      team: new Team({ vocabulary, declarations: [], trees: [tree] }),
      seed: episodeSeed(SEED, place),
    };
  });
}

/** A tree that acts the same, but first reads the world's numbers, so that the survey sees their values. */
function readingNumbers(tree: Node, primitives: PrimitiveSet, random: Random): Node {
  const tests = random
    .shuffled(primitives.functions.filter((fn) => fn.type === 'number' && !builtinOf(fn)))
    .slice(0, MOST_READ)
    .map((fn) =>
      callWith(primitives, random, fn, (type) => buildTree(primitives, random, type, 'grow', 1)),
    )
    .map((reading) => call(BUILTINS.Greater, [reading, numberLiteral(Infinity)]));
  if (tree.type === 'task') return call(TASKS.ReactiveFallback, [...tests, tree]);
  return call(BUILTINS.Select, [
    ...tests.map((test) => call(BUILTINS.When, [test, call(BUILTINS.Wait)])),
    tree,
  ]);
}
