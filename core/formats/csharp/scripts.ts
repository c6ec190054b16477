import type { BinaryOperator, Expression } from '../../language/script/expression';
import { parseScript } from '../../language/script/parse';
import type { Blackboard } from '../../tasks/blackboard';
import { callOf, literal } from './syntax';
import { valueCode, type VarFields } from './vars';

const UNARY = { '-': 'Negated', '~': 'Complement', '!': 'IsZero' } as const;

type Translate = (left: string, right: string) => string;

const method =
  (name: string): Translate =>
  (left, right) =>
    `${name}(${left}, ${right})`;
const bitwise =
  (sign: string): Translate =>
  (left, right) =>
    `Bitwise(${left}, "${sign}", ${right})`;

const BINARY: Readonly<Record<BinaryOperator, Translate>> = {
  '+': method('Plus'),
  '-': method('Minus'),
  '*': method('Times'),
  '/': method('Over'),
  '..': method('Joined'),
  '&': bitwise('&'),
  '|': bitwise('|'),
  '^': bitwise('^'),
  '&&': method('Both'),
  '||': method('Either'),
};

/** Translates one script to C#, on the blackboard where it stands. */
export class ScriptWriter {
  /** How many values and operators it has written. */
  terms = 0;
  private links = 0;

  constructor(
    private readonly vars: VarFields,
    private readonly board: Blackboard,
  ) {}

  /** One that `isTest` must end in something true or false. */
  write(source: string, isTest: boolean, depth: number): string {
    const { statements } = parseScript(source);
    const lines = statements.map((statement, index) => {
      const code = this.of(statement);
      if (index === statements.length - 1) return isTest ? `Holds(${code})` : code;
      return statement.kind === 'assignment' ? `${code};` : `_ = ${code};`;
    });
    const last = lines.pop();
    const body = lines.length === 0 ? last : `{ ${lines.join(' ')} return ${last}; }`;
    return callOf('Code', [{ code: literal(source) }, { code: `() => ${body}` }], depth);
  }

  private of(expression: Expression): string {
    this.terms++;
    switch (expression.kind) {
      case 'constant':
        return valueCode(expression.value);
      case 'key':
        return `Get(${this.vars.fieldOf(this.board.entry(expression.name))})`;
      case 'unary':
        return `${UNARY[expression.operator]}(${this.of(expression.operand)})`;
      case 'binary':
        return BINARY[expression.operator](this.of(expression.left), this.of(expression.right));
      case 'chain': {
        let left = this.of(expression.first);
        const tests = expression.links.map(([sign, next], index) => {
          const [link, right] = [`_link${++this.links}`, this.of(next)];
          const isLast = index === expression.links.length - 1;
          const test = `Compare(${left}, "${sign}", ${isLast ? right : `Kept(${right}, out var ${link})`})`;
          left = link;
          return test;
        });
        return `Bit(${tests.join(' && ')})`;
      }
      case 'choice': {
        const { test, yes, no } = expression;
        return `(NumberIn(${this.of(test)}) != 0 ? (Value)${this.of(yes)} : ${this.of(no)})`;
      }
      case 'assignment': {
        const { name, operator } = expression;
        const entry = this.board.entry(name);
        const [field, value] = [this.vars.fieldOf(entry), this.of(expression.value)];
        const isSure = operator === ':=' || entry.isDeclared;
        const key = isSure ? field : `Existing(${field}, ${literal(name)})`;
        return operator === ':=' || operator === '='
          ? `Store(${key}, ${value})`
          : `Update(${key}, "${operator}", ${value})`;
      }
    }
  }
}
