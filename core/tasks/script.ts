import type {
  Arithmetic,
  BinaryOperator,
  Comparison,
  Expression,
  Script,
} from '../language/script/expression';
import { UNTYPED } from '../language/vocabulary/vocabulary';
import { LIMITS } from '../limits';
import { grouped } from '../wording';
import { type Blackboard, type Entry, UnsetError } from './blackboard';
import {
  areEqual,
  asNumber,
  asText,
  EPSILON,
  isThing,
  shownValue,
  type Value,
  ValueError,
} from './values';

type Run = () => Value;

/** A function that runs a script on a blackboard, and throws a `ValueError` where the library would. */
export function interpreterOf({ statements }: Script, board: Blackboard): Run {
  const runs = statements.map((statement) => compile(statement, board));
  return () => {
    let last: Value = 0;
    for (const run of runs) last = run();
    return last;
  };
}

/** Whether a script's result counts as true. */
export function holds(value: Value): boolean {
  // The library takes any fraction above 0 for true, but of whole numbers only 1.
  const greatest = typeof value === 'bigint' ? 1 : Infinity;
  if (isThing(value) || typeof value === 'string' || Number(value) < 0 || Number(value) > greatest)
    throw new ValueError(`${shownValue(value)} is neither true nor false.`);
  return Number(value) !== 0;
}

function compile(expression: Expression, board: Blackboard): Run {
  const part = (inner: Expression): Run => compile(inner, board);
  switch (expression.kind) {
    case 'constant':
      return () => expression.value;
    case 'key': {
      const entry = board.entry(expression.name);
      return () => valueIn(entry);
    }
    case 'unary': {
      const [operate, operand] = [UNARY[expression.operator], part(expression.operand)];
      return () => operate(numberFor(expression.operator, operand()));
    }
    case 'binary': {
      const [left, right] = [part(expression.left), part(expression.right)];
      const operate = BINARY[expression.operator];
      // As in the library, `&&` and `||` work out both sides.
      return () => operate(left(), right());
    }
    case 'chain': {
      const first = part(expression.first);
      const links = expression.links.map(([operator, next]) => [operator, part(next)] as const);
      return () => {
        let left = first();
        for (const [operator, next] of links)
          if (!compare(operator, left, (left = next()))) return 0;
        return 1;
      };
    }
    case 'choice': {
      const [test, yes, no] = [part(expression.test), part(expression.yes), part(expression.no)];
      return () => (numberIn(test()) === 0 ? no() : yes());
    }
    case 'assignment': {
      const { operator, name } = expression;
      const [entry, value] = [board.entry(name), part(expression.value)];
      const operate = operator === ':=' || operator === '=' ? undefined : UPDATE[operator];
      return () => {
        if (!entry.exists && operator !== ':=')
          throw new UnsetError(entry, `${name} does not exist yet. Make it with ":=".`);
        const given = value();
        store(entry, operate ? operate(valueIn(entry), given) : given);
        return valueIn(entry);
      };
    }
  }
}

function valueIn(entry: Entry): Value {
  const { value, name } = entry;
  if (value === undefined) throw new UnsetError(entry, `${name} has no value.`);
  return value;
}

/** An untyped entry keeps the kind of value that it has: whole numbers, any numbers, or texts. */
function store(entry: Entry, value: Value): void {
  const held = entry.value;
  const isText = typeof value === 'string' && entry.takesTextAs === 'text';
  if (entry.type !== UNTYPED || held === undefined || isText) return entry.assign(value);
  const refusal = (kind: string): ValueError =>
    new ValueError(`${entry.name} holds ${kind}, and cannot be ${shownValue(value)}.`);
  if (isThing(held) || typeof held === 'string') {
    if (typeof value !== typeof held) throw refusal(isThing(held) ? shownValue(held) : 'a text');
    return entry.write(value);
  }
  const number = numberIn(value);
  if (typeof held === 'number' || typeof value === 'string') return entry.write(number);
  if (!Number.isSafeInteger(number))
    throw refusal('whole numbers, as its first value had no point');
  entry.write(BigInt(number));
}

/** A number, or the one that a text spells. */
function numberIn(value: Value): number {
  const number = value === 'true' || value === 'false' ? Number(value === 'true') : asNumber(value);
  if (number === undefined) throw new ValueError(`${shownValue(value)} is not a number.`);
  return number;
}

function numberFor(operator: string, value: Value): number {
  if (isThing(value) || typeof value === 'string')
    throw new ValueError(`"${operator}" takes numbers, and not ${shownValue(value)}.`);
  return Number(value);
}

const UNARY: Readonly<Record<'-' | '~' | '!', (operand: number) => number>> = {
  '-': (operand) => -operand,
  '~': (operand) => -1 - Math.trunc(operand),
  '!': (operand) => Number(operand === 0),
};

type Operate = (left: Value, right: Value) => Value;

function arithmetic(operator: Arithmetic, operate: (a: number, b: number) => number): Operate {
  return (left, right) => operate(numberFor(operator, left), numberFor(operator, right));
}

function bitwise(operator: string, operate: (a: bigint, b: bigint) => bigint): Operate {
  const bitsOf = (value: Value): bigint => {
    const number = numberFor(operator, value);
    if (Number.isInteger(number)) return BigInt(number);
    throw new ValueError(`"${operator}" takes whole numbers, and not ${number}.`);
  };
  return (left, right) => Number(operate(bitsOf(left), bitsOf(right)));
}

function joined(left: Value, right: Value): string {
  const [a, b] = [asText(left), asText(right)];
  if (a === undefined || b === undefined || (typeof left !== 'string' && typeof right !== 'string'))
    throw new ValueError(`${shownValue(left)} and ${shownValue(right)} cannot be joined as texts.`);
  if (a.length + b.length <= LIMITS.scriptLength) return a + b;
  throw new ValueError(
    `A text has passed the limit of ${grouped(LIMITS.scriptLength)} characters.`,
  );
}

const sum = arithmetic('+', (a, b) => a + b);

const BINARY: Readonly<Record<BinaryOperator, Operate>> = {
  '+': (left, right) =>
    typeof left === 'string' && typeof right === 'string' ? joined(left, right) : sum(left, right),
  '-': arithmetic('-', (a, b) => a - b),
  '*': arithmetic('*', (a, b) => a * b),
  '/': arithmetic('/', (a, b) => a / b),
  '..': joined,
  '&': bitwise('&', (a, b) => a & b),
  '|': bitwise('|', (a, b) => a | b),
  '^': bitwise('^', (a, b) => a ^ b),
  '&&': (left, right) => Math.min(Number(holds(left)), Number(holds(right))),
  '||': (left, right) => Math.max(Number(holds(left)), Number(holds(right))),
};

const UPDATE: Readonly<Record<`${Arithmetic}=`, Operate>> = {
  '+=': BINARY['+'],
  '-=': BINARY['-'],
  '*=': BINARY['*'],
  '/=': BINARY['/'],
};

function compare(operator: Comparison, left: Value, right: Value): boolean {
  if ((operator === '==' || operator === '!=') && isThing(left) && isThing(right))
    return areEqual(left, right) === (operator === '==');
  const areTexts = typeof left === 'string' && typeof right === 'string';
  const [a, b] = areTexts ? [left, right] : [numberIn(left), numberIn(right)];
  const isSame = areTexts ? a === b : Math.abs(Number(a) - Number(b)) <= EPSILON;
  // Each order is the denial of its opposite, as in the library, which matters for what is not a number.
  switch (operator) {
    case '==':
      return isSame;
    case '!=':
      return !isSame;
    case '<':
      return !(a >= b);
    case '>':
      return !(a <= b);
    case '<=':
      return !(a > b);
    case '>=':
      return !(a < b);
  }
}
