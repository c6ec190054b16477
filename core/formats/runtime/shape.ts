import { InputError, messageOf } from '../../errors';
import { RUNTIME_FORMAT } from '../names';
import type { RuntimeFile, RuntimeFunction, RuntimeNode, RuntimePort, RuntimeVar } from './file';

/* The runtime ships in games, where a schema library would outweigh it. */

/** Gives the path within a value of the first part that is wrong, if any. */
type Check = (value: unknown) => string | undefined;

const EXPORT_IT = 'Export the tree with "espalier export FILE --format runtime".';

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

const such =
  (holds: (value: unknown) => boolean): Check =>
  (value) =>
    holds(value) ? undefined : '';

const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined ? undefined : check(value);

function listOf(check: Check): Check {
  return (value) => {
    if (!Array.isArray(value)) return '';
    for (const [index, item] of value.entries()) {
      const path = check(item);
      if (path !== undefined) return `[${index}]${path}`;
    }
    return undefined;
  };
}

function recordOf<Shape>(checks: Record<keyof Shape, Check>): Check {
  const fields = Object.entries<Check>(checks);
  return (value) => {
    if (!isRecord(value)) return '';
    for (const [key, check] of fields) {
      const path = check(value[key]);
      if (path !== undefined) return `.${key}${path}`;
    }
    return undefined;
  };
}

const text = such((value) => typeof value === 'string');
const number = such(Number.isFinite);
const count = such((value) => Number.isInteger(value) && Number(value) >= 0);
const flag = optional(such((value) => typeof value === 'boolean'));
const constant = optional(such((value) => ['number', 'boolean', 'string'].includes(typeof value)));

const port = recordOf<RuntimePort>({
  label: text,
  type: text,
  direction: optional(text),
  optional: flag,
  default: constant,
});

const node = recordOf<RuntimeNode>({
  call: optional(text),
  children: optional(count),
  slots: optional(listOf(recordOf({ label: text, type: text, named: flag }))),
  value: constant,
  script: optional(text),
  param: optional(text),
  var: optional(text),
  off: optional(text),
  line: count,
  file: optional(text),
});

const body = recordOf<Omit<RuntimeFile, 'format' | 'version'>>({
  file: text,
  turnMs: such((value) => Number.isFinite(value) && Number(value) > 0),
  instantPlans: flag,
  params: listOf(recordOf({ name: text, value: number })),
  vars: listOf(recordOf<RuntimeVar>({ name: text, type: text, initial: constant, isKey: flag })),
  functions: listOf(
    recordOf<RuntimeFunction>({ name: text, type: text, canFail: flag, slots: listOf(port) }),
  ),
  trees: listOf(listOf(node)),
});

export function damaged(problem: string): InputError {
  return new InputError(`The exported tree is damaged: ${problem}. ${EXPORT_IT}`);
}

/** The export in a text, or in what `JSON.parse` made of one. */
export function runtimeFileIn(given: unknown): RuntimeFile {
  const value = typeof given === 'string' ? parsed(given) : given;
  const { format, version } = isRecord(value) ? value : { format: undefined, version: undefined };
  if (format !== RUNTIME_FORMAT.format) {
    const found = typeof format === 'string' ? `its format is "${format}"` : 'it has no "format"';
    throw new InputError(`This is not a tree for the runtime: ${found}. ${EXPORT_IT}`);
  }
  if (typeof version === 'number' && version > RUNTIME_FORMAT.version) {
    throw new InputError(
      `This runtime reads version ${RUNTIME_FORMAT.version} of the format, and not ${version}. Update the game's espalier package.`,
    );
  }
  const path = version === RUNTIME_FORMAT.version ? body(value) : '.version';
  if (path !== undefined) throw damaged(`${path.slice(1)} is missing or wrong`);
  return value as RuntimeFile;
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json.replace(/^\uFEFF/, ''));
  } catch (error) {
    throw new InputError(`This text is not JSON (${messageOf(error)}). ${EXPORT_IT}`, {
      cause: error,
    });
  }
}
