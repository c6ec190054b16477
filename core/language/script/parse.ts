import { InputError } from '../../errors';
import { LIMITS } from '../../limits';
import { grouped, shortened } from '../../wording';
import type {
  Assignment,
  BinaryOperator,
  Comparison,
  Expression,
  Mention,
  Script,
} from './expression';

/** A script that does not parse. `at` is an offset in it. */
export class ScriptSyntaxError extends InputError {
  constructor(
    message: string,
    readonly at: number,
  ) {
    super(message);
  }
}

interface Token {
  readonly text: string;
  readonly at: number;
}

/** A number takes the letters that follow it, so that `2x` is one fault and not two statements. */
const TOKEN =
  /'[^']*'?|0x\w*|\d+(?:\.(?!\.)\d*)?(?:e[+-]?\d+)?\w*|[a-z_@]\w*|\.\.|&&|\|\||[=!<>:+\-*/]=|\S/gi;
const KEY = /^[a-z_@]\w*$/i;

/** How tightly each operator binds, as in BehaviorTree.CPP. */
const POWER = { assignment: 2, choice: 4, comparison: 10, prefix: 20 } as const;
const BINARY_POWER: Readonly<Record<BinaryOperator, number>> = {
  '||': 6,
  '&&': 8,
  '|': 12,
  '^': 12,
  '&': 14,
  '+': 16,
  '-': 16,
  '..': 16,
  '*': 18,
  '/': 18,
};

const isBinary = (text: string): text is BinaryOperator => Object.hasOwn(BINARY_POWER, text);
const isComparison = (text: string): text is Comparison => /^(?:[=!]=|[<>]=?)$/.test(text);
const isAssignment = (text: string): text is Assignment => /^[:+\-*/]?=$/.test(text);

/** Whether a script can mention a name. Ours may also hold `-`, `.`, `?`, `!` and any letter. */
export function isScriptKey(name: string): boolean {
  return KEY.test(name) && name !== 'true' && name !== 'false';
}

export function parseScript(text: string): Script {
  if (text.length > LIMITS.scriptLength) {
    const limit = grouped(LIMITS.scriptLength);
    throw new ScriptSyntaxError(`The script is longer than the limit of ${limit} characters.`, 0);
  }
  return new Parser(text).script();
}

/** The keys that a script mentions, in order. One that does not parse mentions none. */
export function mentionsIn(text: string): readonly Mention[] {
  try {
    return parseScript(text).mentions;
  } catch (error) {
    if (error instanceof ScriptSyntaxError) return [];
    throw error;
  }
}

/** The script with a new name for each key. The `@` that sends one to the root's blackboard stays. */
export function withKeysRenamed(text: string, rename: (name: string) => string): string {
  return mentionsIn(text).reduceRight((renamed, { name, at }) => {
    const start = name.startsWith('@') ? at + 1 : at;
    const end = at + name.length;
    return renamed.slice(0, start) + rename(text.slice(start, end)) + renamed.slice(end);
  }, text);
}

class Parser {
  /** Those still to be read, the next one last. */
  private readonly tokens: Token[];
  private readonly end: Token;
  private readonly mentions: Mention[] = [];

  constructor(text: string) {
    const tokens = [...text.matchAll(TOKEN)].map((match) => ({ text: match[0], at: match.index }));
    this.tokens = tokens.toReversed();
    this.end = { text: '', at: text.length };
  }

  private get next(): Token {
    return this.tokens.at(-1) ?? this.end;
  }

  script(): Script {
    if (this.next === this.end) throw new ScriptSyntaxError('The script is empty.', 0);
    const statements: Expression[] = [];
    while (this.next !== this.end) {
      statements.push(this.expression(0, 1));
      while (this.next.text === ';') this.take();
    }
    return { statements, mentions: this.mentions };
  }

  private expression(leastPower: number, depth: number): Expression {
    this.assertShallow(depth);
    let left = this.operand(depth);
    // Each operator of a row such as `a + b + c` nests what came before it one level deeper.
    for (let level = depth + 1; ; level++) {
      const { text: operator, at } = this.next;
      if (isAssignment(operator) && leastPower <= POWER.assignment) {
        this.take();
        const name = this.assignedKey(left, operator, at);
        return { kind: 'assignment', operator, name, value: this.expression(0, level) };
      }
      if (operator === '?' && leastPower <= POWER.choice) {
        this.take();
        const yes = this.expression(0, level);
        this.expect(':');
        return { kind: 'choice', test: left, yes, no: this.expression(POWER.choice, level) };
      }
      if (isComparison(operator) && leastPower <= POWER.comparison) {
        left = this.chain(left, level);
      } else if (isBinary(operator) && leastPower <= BINARY_POWER[operator]) {
        this.take();
        const right = this.expression(BINARY_POWER[operator] + 1, level);
        left = { kind: 'binary', operator, left, right };
      } else return left;
    }
  }

  private chain(first: Expression, depth: number): Expression {
    const links: [Comparison, Expression][] = [];
    for (let { text } = this.next; isComparison(text); { text } = this.next) {
      this.take();
      links.push([text, this.expression(POWER.comparison + 1, depth)]);
    }
    return { kind: 'chain', first, links };
  }

  private operand(depth: number): Expression {
    const token = this.take();
    const { text, at } = token;
    if (text === '-' || text === '~' || text === '!')
      return { kind: 'unary', operator: text, operand: this.expression(POWER.prefix, depth + 1) };
    if (text === '(') {
      const inner = this.expression(0, depth + 1);
      this.expect(')');
      return inner;
    }
    if (isScriptKey(text)) {
      this.mentions.push({ name: text, at, reads: true, writes: false });
      return { kind: 'key', name: text };
    }
    return { kind: 'constant', value: constantOf(token) };
  }

  private assignedKey(target: Expression, operator: Assignment, at: number): string {
    const mention = this.mentions.pop();
    if (target.kind !== 'key' || !mention) {
      const advice = operator === '=' ? ' To compare, write "==".' : '';
      throw new ScriptSyntaxError(`Only a name can stand before "${operator}".${advice}`, at);
    }
    this.mentions.push({ ...mention, reads: operator !== ':=' && operator !== '=', writes: true });
    return target.name;
  }

  private take(): Token {
    return this.tokens.pop() ?? this.end;
  }

  private expect(text: string): void {
    const token = this.take();
    if (token.text !== text) throw unexpected(token, `"${text}"`);
  }

  private assertShallow(depth: number): void {
    if (depth <= LIMITS.scriptDepth) return;
    const message = `The script nests deeper than the limit of ${LIMITS.scriptDepth}.`;
    throw new ScriptSyntaxError(message, this.next.at);
  }
}

function constantOf(token: Token): bigint | number | string {
  const { text, at } = token;
  if (text === 'true' || text === 'false') return Number(text === 'true');
  if (/^(?:\d+|0x[\da-f]+)$/i.test(text)) return BigInt(text);
  if (/^\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i.test(text)) return Number(text);
  if (/^'.*'$/s.test(text)) return text.slice(1, -1);
  if (text.startsWith("'")) throw new ScriptSyntaxError('This quote is never closed.', at);
  if (/^\d/.test(text)) throw new ScriptSyntaxError(`"${shortened(text)}" is not a number.`, at);
  if (text === '"') throw new ScriptSyntaxError("A script's text goes in 'single quotes'.", at);
  throw unexpected(token, 'a value');
}

function unexpected({ text, at }: Token, wanted: string): ScriptSyntaxError {
  const found = text === '' ? 'ends' : `has "${shortened(text)}"`;
  return new ScriptSyntaxError(`The script ${found} where ${wanted} should be.`, at);
}
