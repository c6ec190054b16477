import { z } from 'zod';

import { exactly, JsonFile } from '../../json-file';
import { LIMITS } from '../../limits';
import { capitalised, didYouMean, grouped, listed, shortened, withArticle } from '../../wording';
import { conflictIn, DECLARATION_FIELDS, Range } from '../../worlds/own/declaration';
import { assertWithin, type SourceFile } from '../syntax/diagnostics';
import { nameProblem } from '../syntax/forms';
import { COMMON_FUNCTIONS } from '../vocabulary/builtins';
import {
  ANY_TYPE,
  COMMON_TYPES,
  defineVocabulary,
  type FunctionSpec,
  isBehaviourType,
  type Phrase,
  type Port,
  type TypeName,
  UNTYPED,
  type Vocabulary,
} from '../vocabulary/vocabulary';

const VERSION = 1;
/** Every vocabulary has one, though evolution goes by the ranges of a user's own. */
const LITERAL_RANGE = [0, 100] as const;
const LONGEST_WORD = 60;
/** A game may have things that it calls tasks or scripts. Its own type then goes by a capital. */
const RESERVED_TYPES = ['task', 'script', UNTYPED];

/** What a function or a declaration may be called. */
export const Name = z.string().superRefine((name, context) => {
  const problem = nameProblem(name);
  if (problem) context.addIssue(problem);
});

const word = (key: string): z.ZodString =>
  z.string().max(LONGEST_WORD, `"${key}" is longer than the limit of ${LONGEST_WORD} characters.`);

const few = (key: string, most: number): z.ZodArray<z.ZodUnknown> =>
  z.array(z.unknown()).max(most, `There are more than the limit of ${grouped(most)} ${key}.`);

const TYPE_RULE = 'A type is one short word that starts in lower case, such as "door".';
const OwnType = z
  .string(TYPE_RULE)
  .regex(/^\p{Ll}[\p{L}\p{N}_-]*$/u, TYPE_RULE)
  .max(LONGEST_WORD, TYPE_RULE)
  .refine((type) => type !== ANY_TYPE, `A type cannot be called "${ANY_TYPE}".`);

/** The functions are read later, since their schema depends on the types. */
const Header = exactly({
  version: z
    .literal(VERSION, {
      error: ({ input }) =>
        typeof input === 'number'
          ? `This Espalier reads version ${VERSION} of a vocabulary.`
          : `"version" must be the number ${VERSION}.`,
    })
    .optional(),
  description: z.unknown().optional(),
  turnSeconds: z.number().min(0.001, '"turnSeconds" must be at least 0.001.').optional(),
  types: few('types', LIMITS.ownTypes).pipe(z.array(OwnType)).default([]),
  functions: few('functions', LIMITS.ownFunctions),
  ...DECLARATION_FIELDS,
});

/** An editor parses a tree at every key, and its vocabulary seldom changes. */
const known = new WeakMap<SourceFile, Vocabulary>();

/** Whether what a `(world …)` form gives is a file, rather than one of our worlds. */
export function isVocabularyPath(world: string): boolean {
  return /\.json$/i.test(world);
}

/** A user's own world, which a tree file names by `path`. An `InputError` gives a fault's line. */
export function readVocabulary(source: SourceFile, path: string): Vocabulary {
  let vocabulary = known.get(source);
  if (vocabulary?.world !== path) known.set(source, (vocabulary = vocabularyIn(source, path)));
  return vocabulary;
}

function vocabularyIn(source: SourceFile, path: string): Vocabulary {
  assertWithin(source, LIMITS.treeFileBytes, 'a vocabulary');
  const file = new JsonFile(source);
  const { value } = file;
  if (!('functions' in value) && ['map', 'extends', 'world'].some((key) => key in value))
    throw file.refusal([], 'This is not a vocabulary: it lists no "functions".');
  const header = file.read(Header);
  const conflict = conflictIn(header);
  if (conflict) throw file.refusal(...conflict);
  const types = new Map([
    ...[...COMMON_TYPES, UNTYPED].map((type) => [type, type] as const),
    ...header.types.map(
      (type) => [type, RESERVED_TYPES.includes(type) ? capitalised(type) : type] as const,
    ),
  ]);
  const listedFunctions = file.read(z.array(functionSchema(types)), header.functions, [
    'functions',
  ]);
  const functions = listedFunctions.map(({ fn }) => fn);

  const own = new Set<string>();
  const given = new Set([...COMMON_TYPES, UNTYPED, ...functions.map(({ type }) => type)]);
  for (const { slots, ports = [] } of functions)
    for (const { direction, type } of [...slots, ...ports]) if (direction) given.add(type);
  for (const [index, { name, slots, role }] of functions.entries()) {
    if (role && header.simulator) {
      const problem = `A simulator cannot run a ${role} of your own, so a world with one cannot have ${name}.`;
      throw file.refusal(['functions', index, 'role'], problem);
    }
    if (own.has(name.toLowerCase())) {
      const problem = `${name} is listed twice. Letter case does not count.`;
      throw file.refusal(['functions', index, 'name'], problem);
    }
    own.add(name.toLowerCase());
    const slot = slots.find(({ type }) => !given.has(type));
    if (!slot) continue;
    const problem = `No function has the type ${slot.type}, so nothing could fill this slot of ${name}.`;
    throw file.refusal(['functions', index, 'slots'], problem);
  }
  // A function of the user's wins over a built-in one of the same name.
  const builtIn = COMMON_FUNCTIONS.filter(({ name }) => !own.has(name.toLowerCase()));
  return defineVocabulary({
    world: path,
    source,
    declaration: header,
    turnMs: header.turnSeconds && 1000 * header.turnSeconds,
    types: [...new Set([...COMMON_TYPES, ...types.values()])].filter((type) => type !== UNTYPED),
    functions: [...builtIn, ...functions],
    phrases: new Map(
      listedFunctions.flatMap(({ fn, phrase }) => (phrase ? [[fn.name, phrase]] : [])),
    ),
    literalRange: LITERAL_RANGE,
  });
}

const RANGE_OF_NUMBER = 'Only a number can have a range.';

/** What a default of each type is written as. A port of another type can only default to missing. */
const DEFAULT_KINDS: Readonly<Record<string, readonly string[]>> = {
  number: ['number'],
  condition: ['boolean'],
  text: ['string'],
  [UNTYPED]: ['number', 'boolean', 'string'],
};

/** A slot as a file gives it. A call may leave out one that has a default, or that is an output. */
interface ListedSlot {
  readonly port: Port;
  readonly isOptional: boolean;
}

function slotSchema(Type: z.ZodType<TypeName>): z.ZodType<ListedSlot> {
  return exactly({
    label: word('label')
      .overwrite((label) => label.trim().replaceAll(/\s+/g, ' '))
      .min(1, 'A label cannot be empty.'),
    type: Type.refine(
      (type) => !isBehaviourType(type),
      'Only the built-in functions can take an action or a task.',
    ),
    direction: z
      .enum(['input', 'output', 'inout'], 'Write "input", "output" or "inout".')
      .optional(),
    default: z.union([z.number(), z.boolean(), z.string(), z.null()]).optional(),
    range: Range.optional(),
  }).transform(({ label, type, direction = 'input', default: value, range }, context) => {
    if (range && type !== 'number')
      context.addIssue({ code: 'custom', path: ['range'], message: RANGE_OF_NUMBER });
    const kinds = direction === 'input' ? DEFAULT_KINDS[type] : undefined;
    if (value !== undefined && value !== null && !kinds?.includes(typeof value)) {
      const message = kinds
        ? `The default of ${label} must be ${withArticle(listed(kinds, 'or'))}.`
        : `The only default that ${label} can have is null, which leaves it missing.`;
      context.addIssue({ code: 'custom', path: ['default'], message });
    }
    const port: Port =
      direction === 'input'
        ? { label, type, default: value ?? undefined, usualRange: range }
        : { label, type, written: 'var', direction };
    return { port, isOptional: value !== undefined || direction === 'output' };
  });
}

/** `types` gives our name for each type that the file may write. */
function functionSchema(
  types: ReadonlyMap<string, TypeName>,
): z.ZodType<{ fn: FunctionSpec; phrase?: Phrase }> {
  const names = [...types.keys()];
  const Type = z.string().transform((type, context) => {
    const advice = (): string =>
      didYouMean(type, names) ?? `Choose ${listed(names, 'or')}, or add it to "types".`;
    if (!types.has(type)) context.addIssue(`Unknown type "${shortened(type)}". ${advice()}`);
    return types.get(type) ?? type;
  });
  return exactly({
    name: word('name').pipe(Name),
    type: Type,
    role: z.enum(['control', 'decorator'], 'Write "control" or "decorator".').optional(),
    help: z.string().default(''),
    phrase: z
      .union(
        [z.string(), z.tuple([z.string(), z.string()])],
        'Write a text, or for a condition a list of two.',
      )
      .optional(),
    slots: few('slots', LIMITS.ownSlots)
      .pipe(z.array(slotSchema(Type)))
      .default([]),
    canFail: z.boolean().optional(),
    canBeMissing: z.boolean().optional(),
    range: Range.optional(),
  }).transform(({ name, type, role, help, phrase, slots: all, range, ...flags }, context) => {
    const refuse = (path: PropertyKey[], message: string): void =>
      context.addIssue({ code: 'custom', path, message });
    const [flag, other] = isBehaviourType(type)
      ? (['canFail', 'canBeMissing'] as const)
      : (['canBeMissing', 'canFail'] as const);
    if (flags[other] !== undefined)
      refuse([other], `An action can fail, and a value can be missing. Write "${flag}".`);
    if (range && type !== 'number') refuse(['range'], RANGE_OF_NUMBER);
    if (role && type !== 'task') refuse(['role'], `Only a task can be a ${role}.`);
    for (const [index, { port, isOptional }] of all.entries()) {
      if (type !== 'task' && (isOptional || port.direction))
        refuse(['slots', index], 'Only a task can have defaults and outputs.');
      if (type === 'task' && all.findIndex((each) => each.port.label === port.label) < index)
        refuse(['slots', index, 'label'], `${name} has two ports called ${port.label}.`);
    }
    if (Array.isArray(phrase) && type !== 'condition')
      refuse(['phrase'], 'Only a condition has a second phrase, for when it is false.');
    for (const [, label] of [phrase ?? []]
      .flat()
      .join()
      .matchAll(/\{([^{}]*)\}/g)) {
      if (!all.some(({ port }) => port.label === label))
        refuse(['phrase'], `${name} has no slot called "${label}".`);
    }
    const slots = all.filter(({ isOptional }) => !isOptional).map(({ port }) => port);
    const ports = all.filter(({ isOptional }) => isOptional).map(({ port }) => port);
    const fn = {
      name,
      type,
      slots,
      help,
      origin: 'added',
      canBeMissing: flags[flag],
      usualRange: range,
    } as const;
    if (role) {
      const child = { label: role === 'control' ? 'child' : 'do', type: 'task' };
      const holder = { ...fn, role, ports, slots: [...slots, child] };
      if (role === 'decorator') return { fn: holder };
      return {
        fn: { ...holder, slots: [...holder.slots, child], repeats: { least: slots.length + 1 } },
      };
    }
    if (ports.length === 0) return { fn, phrase };
    // Ports in order would be ambiguous if one that can be left out came before one that cannot.
    const portsFollow = slots.every((slot, index) => slot === all[index]?.port);
    return {
      fn: { ...fn, ports, portsFollow, listing: all.map(({ port }) => port.label) },
      phrase,
    };
  });
}
