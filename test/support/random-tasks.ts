import { TASKS } from '#core/language/vocabulary/tasks';
import { portWord } from '#core/language/vocabulary/variants';
import { leastChildren, type Slot, slotAt } from '#core/language/vocabulary/vocabulary';
import type { Random } from '#core/random';

export interface TaskShape {
  readonly depth?: number;
  /** What stands for a task or an action of the world, and for a condition. */
  readonly leaves?: readonly string[];
  readonly conditions?: readonly string[];
}

export const LEFT4SIM_LEAVES = {
  leaves: [
    '(Reach NearestExit)',
    '(Reach RandBoundary)',
    '(Follow (AgentLocation NearestEnemy) 3)',
    '(Flee (AgentLocation NearestEnemy) 5)',
    'LookAround',
    '(GoTo NearestBoundary)',
    '(Attack (AgentLocation NearestEnemy))',
    '(Do LookLeft (GoTo RandBoundary) (GoTo NearestExit))',
    '(When AmIHurt (GoTo NearestMediKit))',
  ],
  conditions: ['EnemiesInSight', 'HaveIAmmo', 'ExitKnown', '(Chance 50 1)'],
};

export const TASK_HEADING = `(var x 0)
(var y 1)
(var lost number)
(var mode "calm")
(var alert false)
(param rest 2s 0s 5s)
(define (Twice (what task) (pause number)) (Sequence what (Sleep pause) what))
`;

const SCRIPTS = ['x += 1', 'y = x > 2 ? 0 : y + 1', 'x = 0; alert = !alert', "mode = 'wary'"];
const TESTS = ['"x > 1"', '"y == 1 || alert"', `"mode == 'calm'"`];
const OWN_LEAVES = ['Wait', '(Set lost x)', '(Forget lost)', '(Set mode "calm")', '(Set x 0)'];
const OWN_CONDITIONS = [
  '(Known lost)',
  'alert',
  '(Greater lost 1)',
  '(Equal mode "wary")',
  'true',
  'false',
];
const QUEUES: Record<string, string> = { LoopString: '"a;b"', LoopBool: '"true;false"' };

/**
 * The text of a sound tree file that may use any built-in task. Its leaves are those of `taskProgram`
 * unless given. A few raise a `TickError`, such as an `IfThenElse` whose first child is skipped.
 */
export function randomTaskText(random: Random, shape: TaskShape = {}): string {
  const { depth = 4, leaves = ['A', 'B', 'C', 'D', 'E'], conditions = ['P', 'Q', 'R'] } = shape;
  const all = Object.values(TASKS);
  const condition = (): string => random.pick(random.chance(0.7) ? conditions : OWN_CONDITIONS);

  const valueFor = (slot: Slot, owner: string): string => {
    if (slot.written) return { text: 'mode', condition: 'alert' }[slot.type] ?? 'lost';
    if (slot.options) return `"${random.pick(slot.options)}"`;
    if (slot.type === 'script')
      return owner === 'ScriptCondition' ? random.pick(TESTS) : `"${random.pick(SCRIPTS)}"`;
    if (slot.orScript) return random.chance(0.3) ? random.pick(TESTS) : condition();
    if (slot.type === 'condition') return String(random.chance(0.5));
    if (slot.type === 'text') return QUEUES[owner] ?? '"1;2;3"';
    if (slot.unit === 'seconds') return random.pick(['0s', '1s', '2s', '3500ms', 'rest', 'lost']);
    if (slot.unit === 'count')
      return random.pick(slot.label.includes('_') ? ['-1', '1'] : ['-1', '0', '1', '2', '3']);
    return random.pick(slot.label === 'variable' ? ['x', 'y', 'lost'] : ['0', '1', '2']);
  };

  const grow = (levels: number): string => {
    if (levels <= 1 || random.chance(0.1)) {
      if (random.chance(0.2)) return condition();
      if (random.chance(0.8)) return random.pick(random.chance(0.8) ? leaves : OWN_LEAVES);
    }
    if (levels > 1 && random.chance(0.03)) return `(Twice ${grow(levels - 1)} 1s)`;
    if (levels > 1 && random.chance(0.03))
      return `(${random.pick(['off', 'lock'])} ${grow(levels - 1)})`;
    const isCommon = levels > 1 && random.chance(0.3);
    const fn = random.pick(
      all.filter(({ role, name }) =>
        isCommon ? /^(?:Reactive)?(?:Sequence|Fallback)$/.test(name) : Boolean(role) === levels > 1,
      ),
    );
    const ports = (fn.ports ?? [])
      .filter(() => random.chance(0.5))
      .map((port) => `${portWord(port)} ${valueFor(port, fn.name)}`);
    if (fn.remapsVars && random.chance(0.5)) ports.push(':x y', ':y 2');
    const count = leastChildren(fn) + (fn.repeats ? random.below(3) : 0);
    const children = Array.from({ length: count }, (_, index) => slotAt(fn, index)).flatMap(
      (slot) => {
        if (!slot) return [];
        return slot.type === 'task' ? grow(levels - 1) : valueFor(slot, fn.name);
      },
    );
    const words = [fn.name, ...ports, ...children];
    return words.length > 1 ? `(${words.join(' ')})` : fn.name;
  };
  return `${TASK_HEADING}(${random.pick(['Sequence', 'Fallback', 'ReactiveFallback'])} ${grow(depth)} ${grow(depth - 1)})\n`;
}
