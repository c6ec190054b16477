import { type Node, slotIn } from '../../../language/program/node';
import { type Builtin, builtinOf } from '../../../language/vocabulary/builtins';
import { type TypeName, UNTYPED } from '../../../language/vocabulary/vocabulary';
import type { Blackboard } from '../../../tasks/blackboard';
import { areEqual, asType, type Value } from '../../../tasks/values';
import { assertAnswer } from '../../agents/engine';
import { fromGame, isOwnType, toGame } from '../../agents/values';
import { purposeOfChance } from '../../controllers/control';
import { fractionOf } from '../../controllers/random-streams';
import type { Member } from './member';
import { numeral, type Source, Unsupported } from './source';

/*
 * A condition is 1, 0, or -1 if it is missing, and a missing number is NaN. An untyped value is a `Value`,
 * and any other is as the game has it. Those are undefined when they are missing.
 */

/** A variable that holds a value, and the assignment that must come before it is read. */
export interface Operand {
  readonly assignment: string;
  readonly isPresent: string;
  /** As an agent's method takes it. */
  readonly forGame: string;
  /** As a `var` holds it. */
  readonly value: string;
}

/** Writes the values and conditions of one agent, on one blackboard, as JavaScript expressions. */
export class Expressions {
  private readonly source: Source;

  constructor(
    readonly member: Member,
    readonly board: Blackboard,
  ) {
    this.source = member.source;
  }

  of(node: Node): string {
    if (node.kind === 'literal') return numeral(node.value);
    if (node.kind === 'text') return this.source.constant(node.value);
    if (node.kind === 'reference') return this.reference(node.name, node.type);
    if (node.kind === 'off' && node.type === 'condition') return '0';
    if (node.kind !== 'call') throw new Unsupported();
    const builtin = builtinOf(node.fn);
    return builtin ? this.builtin(builtin, node) : this.reading(node, node.fn.name);
  }

  /** As a `var` would hold it. */
  valueOf(node: Node): string {
    const { assignment, value } = this.held(this.of(node), node.type);
    return `(${assignment}, ${value})`;
  }

  /** A child, as the type that its slot wants. */
  childOf(node: Node, index: number): string {
    const child = node.children[index]!;
    const expression = this.of(child);
    return child.type === UNTYPED ? this.converted(expression, typeAt(node, index)) : expression;
  }

  operandAt(node: Node, index: number): Operand {
    return this.held(this.childOf(node, index), typeAt(node, index));
  }

  /** Works out all of a call's arguments, and says whether they are all present. */
  argumentsOf(node: Node): { arePresent: string; passed: string[] } {
    const operands = node.children.map((_, index) => this.operandAt(node, index));
    return {
      arePresent: allPresent(operands, operands),
      passed: operands.map(({ forGame }) => forGame),
    };
  }

  private held(expression: string, type: TypeName): Operand {
    const { source } = this;
    const x = source.local();
    const assignment = `${x} = ${expression}`;
    if (type === 'number' || type === 'condition') {
      const isPresent = type === 'number' ? `${x} === ${x}` : `${x} >= 0`;
      const value = `(${isPresent} ? ${type === 'number' ? x : `${x} === 1`} : undefined)`;
      return { assignment, isPresent, forGame: value, value };
    }
    return {
      assignment,
      isPresent: `${x} !== undefined`,
      forGame: type === UNTYPED ? source.call(toGame, x) : x,
      value: isOwnType(type)
        ? `(${x} === undefined ? ${x} : { type: ${source.constant(type)}, id: ${x} })`
        : x,
    };
  }

  /** From a `Value`, which is missing if it cannot be taken for one of this type. */
  private converted(value: string, type: TypeName): string {
    if (type === UNTYPED) return value;
    const x = this.source.local();
    const typed = this.source.call(typedForGame, x, this.source.constant(type));
    if (type === 'number') return `(${x} = ${value}, ${typed} ?? NaN)`;
    if (type === 'condition')
      return `(${x} = ${value}, ${x} === true ? 1 : ${x} === false ? 0 : +(${typed} ?? -1))`;
    return `(${x} = ${value}, ${type === 'text' ? `typeof ${x} === 'string' ? ${x} : ` : ''}${typed})`;
  }

  private reference(name: string, type: TypeName): string {
    const entry = this.board.entry(name);
    const value = `${this.source.constant(entry)}.value`;
    if (entry.type !== 'number') return this.converted(value, type);
    if (type !== 'number') throw new Unsupported();
    return `(${value} ?? NaN)`;
  }

  private reading(node: Node, name: string): string {
    const { source } = this;
    const { arePresent, passed } = this.argumentsOf(node);
    const x = source.local();
    const asked = `${x} = ${arePresent} ? ${this.member.call(name, passed)} : undefined`;
    const checked = source.call(assertAnswer, source.constant(node), x);
    switch (node.type) {
      case 'number':
        return `(${asked}, typeof ${x} === 'number' ? ${x} : (${checked}, NaN))`;
      case 'condition':
        return `(${asked}, ${x} === true ? 1 : ${x} === false ? 0 : (${checked}, -1))`;
      case 'text':
        return `(${asked}, typeof ${x} === 'string' ? ${x} : void ${checked})`;
      case UNTYPED:
        return `(${asked}, ${source.call(fromGame, x, source.constant(UNTYPED))})`;
      default:
        return `(${asked}, ${x} ?? undefined)`;
    }
  }

  private builtin(builtin: Builtin, node: Node): string {
    const { source } = this;
    const at = (index: number): string => this.childOf(node, index);
    const [x, y] = [source.local(), source.local()];
    const compared = (operator: string): string =>
      `(${x} = ${at(0)}, ${y} = ${at(1)}, ${x} !== ${x} || ${y} !== ${y} ? -1 : +(${x} ${operator} ${y}))`;
    const junction = (decisive: number): string => {
      const tests = node.children.map(
        (_, index) => `(${x} = ${at(index)}) === ${decisive} || (${x} < 0 && (${y} = -1), false)`,
      );
      return `(${y} = ${1 - decisive}, ${tests.join(' || ')} ? ${decisive} : ${y})`;
    };
    switch (builtin) {
      case 'Not':
        return `((${x} = ${at(0)}) < 0 ? -1 : 1 - ${x})`;
      case 'And':
        return junction(0);
      case 'Or':
        return junction(1);
      case 'Greater':
        return compared('>');
      case 'Equal': {
        const { type } = slotIn(node, 0)!;
        if (type === 'number') return compared('===');
        const [a, b] = [this.operandAt(node, 0), this.operandAt(node, 1)];
        const isEqual =
          type === 'text' ? `${a.value} === ${b.value}` : source.call(areEqual, a.value, b.value);
        return `(${allPresent([a, b], [a, b])} ? +(${isEqual}) : -1)`;
      }
      case 'Known': {
        const { assignment, isPresent } = this.operandAt(node, 0);
        return `(${assignment}, +(${isPresent}))`;
      }
      case 'Chance': {
        const fraction = source.call(fractionOf, this.member.roll(purposeOfChance(node)));
        return `(${x} = ${at(0)}, ${x} !== ${x} ? -1 : +(100 * ${fraction} < ${x}))`;
      }
      case 'Add':
        return `(${at(0)} + ${at(1)})`;
      case 'Subtract':
        return `(${at(0)} - ${at(1)})`;
      case 'Turn':
        return 'turn';
      case 'IfElse':
      case 'Select':
      case 'When':
      case 'Do':
      case 'Wait':
      case 'Set':
      case 'Forget':
        throw new Error(`Expected ${builtin} to be no action`);
    }
  }
}

/** Works out some operands, and says whether those that are required are present. */
export function allPresent(operands: readonly Operand[], required: readonly Operand[]): string {
  const test = ['true', ...required.map(({ isPresent }) => isPresent)].join(' && ');
  return `(${[...operands.map(({ assignment }) => assignment), test].join()})`;
}

function typeAt(node: Node, index: number): TypeName {
  const { type } = slotIn(node, index)!;
  return type === UNTYPED ? node.children[index]!.type : type;
}

function typedForGame(value: Value | undefined, type: TypeName): unknown {
  return value === undefined ? undefined : toGame(asType(value, type));
}
