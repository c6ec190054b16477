import type { Random } from '#core/random';
import { randomTaskText, TASK_HEADING } from '#test/support/random-tasks';

/* Random trees for `test/fixtures/agent-vocabulary.json`, beyond what `randomTaskText` draws by itself. */

const HEADING = `(world "game.json")
(var spot place)
(var enemy foe)
(var loose value)
(var spare value)
(define (Visit (post place) (how action)) (Sequence (Walk post) how (Walk post)))
(define (Keep (where place) (what place)) (Set where what))
(define (Apart (amount number) (what task)) (SubTree :x 5 :y rest (Sequence (Say amount) what)))
(define (Through (amount number) (what task)) (Fallback (Apart (Add amount 1) what) (Say amount)))
(define (Either (a condition) (b condition)) (Or a (Not b) a))
(define Unfinished (off (Sequence ? A)))
(define (Show (what number) (unused task)) (Say what))
(define Heavy (Weight 3 A))
`;

const LEAVES = `A
  B
  Jump
  (Walk spot)
  (Walk (PlaceOf Rival))
  (Hit Rival)
  (Hit enemy)
  (Do Jump (Hit Rival) (Throw Home Health Q))
  (Select (Hit enemy) (When Q (Set enemy Rival)) (IfElse P Jump (Forget enemy)))
  (Bake :dish Mood :heat lost)
  (Bake :dish mode :minutes Health :oven Home :tray spot)
  (Swap loose)
  (Swap :what spare :for Home)
  (Say loose)
  (Say (Subtract loose Turn))
  (Set loose Anything)
  (Set spare Mood)
  (Set spot (PlaceOf enemy))
  (SetBlackboard x loose)
  (SetBlackboard mode Anything)
  (SetBlackboard spare Rival)
  (UnsetBlackboard loose)
  (Sleep loose)
  (Repeat spare B)
  (Parallel :success_count Health A B)
  (LoopInt Mood :value x A)
  (LoopDouble loose :value spare B)
  (LoopBool Mood :if_empty mode A)
  (Switch2 loose Mood A spare B Jump)
  (RandomChoice Heavy (Weight loose B) (Weight Health Jump))
  (Visit Home Jump)
  (Visit spot (Hit Rival))
  (Keep spot Home)
  (Sequence (Set spot Anything) (ForceSuccess (SetBlackboard x spot)))
  (Throw loose Anything spare)
  (Walk Anything)
  (Show Health B)
  (Visit loose (off Jump))
  (Fallback Unfinished (off ?) (off P) (lock B))
  (SubTree :x loose :spare mode (Sequence (Say (Add x 1)) (Set spare Health) (Say x)))
  (Apart x (Script "x += y; @y = x"))
  (Through y (Say x))
  (SubTree :loose spare :key 7 (Sequence (Script "key += 1; made := key") (Sleep loose)))
  (SubTree :_autoremap true :x lost (Sequence (Script "made := 'a'; _own := 1") (UnsetBlackboard x)))`.split(
  /\n */,
);

const CONDITIONS = [
  'P',
  'Q',
  '(Chance 50 1)',
  '(Chance Health 8589934593)',
  '(Either P Q)',
  '(And Q (Greater Health x))',
  '(Equal spot Home)',
  '(Equal loose spare)',
  '(Equal Q alert)',
  '(Known Anything)',
];

const everyLeaf = [...LEAVES, ...CONDITIONS].map((leaf) => `(Timeout 2s ${leaf})`).join('\n');

/** Whatever the seeds, each of the above is played. */
export const EVERY_LEAF = `${HEADING}${TASK_HEADING}(RandomChoice ${everyLeaf})`;

/** A team whose members end in a skip, a halt, or an error. */
export const SELDOM_DRAWN = `${HEADING}${TASK_HEADING}
(SkipIf true A)
(IfThenElse (SkipIf true A) B)
(Sleep loose)
(Sequence (Set x 3) (Parallel :success_count x A B))
(ReactiveFallback (Hit Rival) (TryCatch :catch_on_halt true A Jump))`;

const KEYS = 'x y lost mode alert loose spare spot made @x'.split(' ');
const CONSTANTS = `0 1 2 7 0.5 0.1 2.0 0.0078125 1e21 1e-7 0xff 9007199254740993 true
  'calm' '3' '1e3' 'true' '-.5' ''`.split(/\s+/);
const OPERATORS = '+ + - * / .. .. & | ^ && || == != < > <= >='.split(' ');

export function randomScript(random: Random, levels = 2): string {
  const term = (left: number): string => {
    if (left === 0 || random.chance(0.25))
      return random.pick(random.chance(0.3) ? KEYS : CONSTANTS);
    const next = (): string => term(left - 1);
    if (random.chance(0.15)) return `(${random.pick(['-', '~', '!'])}${next()})`;
    if (random.chance(0.1)) return `(${next()} ? ${next()} : ${next()})`;
    if (random.chance(0.1)) return `(${next()} <= ${next()} != ${next()})`;
    return `(${next()} ${random.pick(OPERATORS)} ${next()})`;
  };
  const statement = (): string =>
    `${random.pick(KEYS)} ${random.pick([':=', ':=', '=', '=', '+=', '-=', '*=', '/='])} ${term(levels)}`;
  if (random.chance(0.2)) return term(levels);
  return random.chance(0.3) ? `${statement()}; ${statement()}` : statement();
}

export function randomGameTree(random: Random): string {
  const few = (items: readonly string[], count: number) => random.shuffled(items).slice(0, count);
  const leaves = ['A', 'B', 'Jump', ...few(LEAVES, 10)];
  return HEADING + randomTaskText(random, { leaves, conditions: few(CONDITIONS, 4) });
}

/** One script a turn, so that an error in one does not keep the others from running. */
export function randomScriptTree(random: Random): string {
  const steps = Array.from({ length: 40 }, () => {
    const task = `(${random.pick(['Script', 'Script', 'ScriptCondition'])} "${randomScript(random)}")`;
    return random.chance(0.1) ? random.pick(['(Set loose Anything)', '(Set spot Home)']) : task;
  });
  const turns = steps.map((step, index) => `(Sequence (Equal Turn ${index + 1}) ${step})`);
  return `${HEADING}${TASK_HEADING}(ReactiveFallback ${turns.join('\n')})`;
}
