import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import { z } from 'zod';

import { InputError, required } from './errors';
import { positionAt, type SourceFile } from './language/syntax/diagnostics';
import { didYouMean, grouped, listed, nearestName, shortened } from './wording';
import { type Fault, isJsonObject, type JsonObject, type JsonPath } from './worlds/files/editing';

const DEEPEST = 20;
/** More than any file of ours holds. Each takes far more memory than its text. */
const MOST_VALUES = 3_000_000;

export const MOST_FAULTS_SHOWN = 10;

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: 'text in quotes',
  number: 'a finite number',
  boolean: 'true or false',
  array: 'a list',
};

const SYNTAX_PROBLEMS: Readonly<Record<string, string>> = {
  InvalidSymbol: 'this is not a JSON value or a name in double quotes',
  PropertyNameExpected: 'a name in double quotes should come here',
  ValueExpected: 'a value should come here',
  ColonExpected: 'a colon should come here',
  CommaExpected: 'a comma should come before this',
  CloseBraceExpected: 'a closing brace is missing',
  CloseBracketExpected: 'a closing bracket is missing',
  EndOfFileExpected: 'the file should end here',
  UnexpectedEndOfString: 'this text has no closing quote',
  UnexpectedEndOfComment: 'this comment is never closed',
  InvalidEscapeCharacter: 'this text has a stray backslash',
};

/** A path as a user would write it, such as `stimuli.fade[2]`. */
export function fieldName(path: JsonPath): string {
  const parts = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${shortened(key)}`));
  return parts.join('').slice(1);
}

export function pathOf({ path = [] }: { readonly path?: readonly PropertyKey[] }): JsonPath {
  return path.filter((key) => typeof key !== 'symbol');
}

/** The end of a sentence that starts with the name of a stray field. */
export function notASetting(key: string, known: readonly string[]): string {
  return `is not a setting. ${didYouMean(key, known) ?? `Choose from ${listed(known)}`}`;
}

/** An object with no other keys than these. A stray one is told the nearest. */
export function exactly<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) => {
      if (issue.code !== 'unrecognized_keys') return undefined;
      const [stray = ''] = issue.keys;
      const nearest = nearestName(stray, Object.keys(shape));
      return `"${shortened(stray)}" does not belong here.${nearest ? ` Did you mean "${nearest}"?` : ''}`;
    },
  });
}

/** The sentence for a missing or mistyped value whose schema has none of its own. */
function typeFault(issue: z.core.$ZodRawIssue, path: JsonPath): string | undefined {
  const key = path.findLast((each) => typeof each === 'string');
  if (issue.input === undefined) return `"${key}" is missing.`;
  if (issue.code !== 'invalid_type') return undefined;
  const type = TYPE_NAMES[issue.expected];
  return type ? `"${key}" must be ${type}.` : 'An object, in braces, belongs here.';
}

/** A JSON object that remembers where each field is written. Comments and trailing commas pass. */
export class JsonFile {
  readonly value: JsonObject;
  readonly root: Node;

  constructor(
    private readonly source: SourceFile,
    private readonly deepest = DEEPEST,
  ) {
    const errors: ParseError[] = [];
    const root = this.parse(errors);
    const [error] = errors;
    if (error) {
      const problem = SYNTAX_PROBLEMS[printParseErrorCode(error.error)] ?? 'this is malformed';
      throw new InputError(this.at(error.offset, `The file is not valid JSON: ${problem}.`));
    }
    const value: unknown = root && getNodeValue(root);
    if (!root || !isJsonObject(value)) {
      throw new InputError(this.at(0, 'The file must hold one JSON object, in braces.'));
    }
    this.refuseRepeats(root);
    this.root = root;
    this.value = value;
  }

  /** `file:line:column: message`, placed at a field, or at the nearest one around it. */
  describe(path: JsonPath, message: string): string {
    const node = findNodeAtLocation(this.root, [...path]);
    if (!node) return this.describe(path.slice(0, -1), message);
    return this.at(node.parent?.type === 'property' ? node.parent.offset : node.offset, message);
  }

  refusal(path: JsonPath, message: string): InputError {
    return new InputError(this.describe(path, message));
  }

  /** Reads the object at `path` by a schema whose errors are whole sentences, or throws the first. */
  read<T>(schema: z.ZodType<T>, value: unknown = this.value, path: JsonPath = []): T {
    const error: z.core.$ZodErrorMap = (issue) => typeFault(issue, [...path, ...pathOf(issue)]);
    const result = schema.safeParse(value, { jitless: true, error });
    if (result.success) return result.data;
    // A misspelt key also leaves a field missing, and is the better thing to be told.
    const { issues } = result.error;
    const stray = issues.find((each) => each.code === 'unrecognized_keys');
    const issue = stray ?? required(issues[0]);
    throw this.refusal(
      [...path, ...pathOf(issue), ...(stray?.keys.slice(0, 1) ?? [])],
      issue.message,
    );
  }

  /** Reads by a schema whose errors each end a sentence that starts with the field's name. */
  readFields<T>(schema: z.ZodType<T>, value: unknown = this.value): T {
    const result = schema.safeParse(value, { jitless: true });
    if (result.success) return result.data;
    throw this.faults(
      result.error.issues.map((issue) => ({ path: pathOf(issue), problem: issue.message })),
    );
  }

  /** The error with a line for each field at fault. */
  faults(faults: readonly Fault[]): InputError {
    const lines = faults.slice(0, MOST_FAULTS_SHOWN).map(({ path, problem }) => {
      const stop = /[.?]$/.test(problem) ? '' : '.';
      return this.describe(path, `${fieldName(path)} ${problem}${stop}`);
    });
    return new InputError([...new Set(lines)].join('\n'));
  }

  private parse(errors: ParseError[]): Node | undefined {
    // A space in place of a byte-order mark keeps every offset true.
    const text = this.source.text.replace(/^\uFEFF/, ' ');
    let depth = 0;
    let values = 0;
    const count = (offset: number): void => {
      if (++values > MOST_VALUES) {
        throw new InputError(
          this.at(offset, `The file holds more than the limit of ${grouped(MOST_VALUES)} values.`),
        );
      }
    };
    const deeper = (offset: number): void => {
      count(offset);
      if (++depth > this.deepest) {
        throw new InputError(this.at(offset, `Brackets nest past the limit of ${this.deepest}.`));
      }
    };
    const shallower = (): void => {
      depth--;
    };
    // The parser recurses, so a first pass stops nesting before it can overflow the stack.
    visit(text, {
      onObjectBegin: deeper,
      onArrayBegin: deeper,
      onObjectEnd: shallower,
      onArrayEnd: shallower,
      onLiteralValue: (_value, offset) => count(offset),
    });
    return parseTree(text, errors, { allowTrailingComma: true });
  }

  /** JSON would let the later of two equal keys win in silence. */
  private refuseRepeats(node: Node): void {
    const keys = new Set<unknown>();
    for (const child of node.children ?? []) {
      if (child.type === 'property') {
        const key: unknown = child.children?.[0]?.value;
        if (keys.has(key)) {
          throw new InputError(this.at(child.offset, `${shortened(String(key))} is given twice.`));
        }
        keys.add(key);
      }
      this.refuseRepeats(child);
    }
  }

  private at(offset: number, message: string): string {
    const { line, column } = positionAt(this.source.text, offset);
    return `${this.source.file}:${line}:${column}: ${message}`;
  }
}
