import { z } from 'zod';

import { exactly, JsonFile } from '../../json-file';
import { LIMITS } from '../../limits';
import { didYouMean, grouped, listed, shortened } from '../../wording';
import { assertWithin, type SourceFile } from '../syntax/diagnostics';
import { nameProblem } from '../syntax/forms';
import { BUILTINS } from '../vocabulary/builtins';
import {
  ANY_TYPE,
  defineVocabulary,
  type FunctionSpec,
  type TypeName,
  type Vocabulary,
} from '../vocabulary/vocabulary';

const VERSION = 1;
const COMMON_TYPES = ['action', 'condition', 'number'];
/** Every vocabulary has one, though only evolution draws from it. */
const LITERAL_RANGE = [0, 100] as const;
const LONGEST_WORD = 60;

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
  version: z.literal(VERSION, `This Espalier reads version ${VERSION} of a vocabulary.`).optional(),
  description: z.unknown().optional(),
  types: few('types', LIMITS.ownTypes).pipe(z.array(OwnType)).default([]),
  functions: few('functions', LIMITS.ownFunctions),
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
  const types = [...new Set([...COMMON_TYPES, ...header.types])];
  const functions = file.read(z.array(functionSchema(types)), header.functions, ['functions']);

  const builtIn = Object.values(BUILTINS);
  const taken = new Map(builtIn.map(({ name }) => [name.toLowerCase(), 'is built in']));
  const given = new Set([...COMMON_TYPES, ...functions.map(({ type }) => type)]);
  for (const [index, { name, slots }] of functions.entries()) {
    const clash = taken.get(name.toLowerCase());
    if (clash)
      throw file.refusal(
        ['functions', index, 'name'],
        `${name} ${clash}. Letter case does not count.`,
      );
    taken.set(name.toLowerCase(), 'is listed twice');
    const slot = slots.find(({ type }) => !given.has(type));
    if (!slot) continue;
    const problem = `No function has the type ${slot.type}, so nothing could fill this slot of ${name}.`;
    throw file.refusal(['functions', index, 'slots'], problem);
  }
  return defineVocabulary({
    world: path,
    source,
    types,
    functions: [...builtIn, ...functions],
    literalRange: LITERAL_RANGE,
  });
}

function functionSchema(types: readonly TypeName[]): z.ZodType<FunctionSpec> {
  const Type = z.string().superRefine((type, context) => {
    if (types.includes(type)) return;
    const advice =
      didYouMean(type, types) ?? `Choose ${listed(types, 'or')}, or add it to "types".`;
    context.addIssue(`Unknown type "${shortened(type)}". ${advice}`);
  });
  const Slot = exactly({
    label: word('label')
      .overwrite((label) => label.trim().replaceAll(/\s+/g, ' '))
      .min(1, 'A label cannot be empty.'),
    type: Type.refine(
      (type) => type !== 'action',
      'Only IfElse, Select, When and Do can take an action.',
    ),
  });
  return exactly({
    name: word('name').pipe(Name),
    type: Type,
    help: z.string().default(''),
    slots: few('slots', LIMITS.ownSlots).pipe(z.array(Slot)).default([]),
    canFail: z.boolean().optional(),
    canBeMissing: z.boolean().optional(),
  }).transform(({ name, type, help, slots, ...flags }, context) => {
    const [flag, other] =
      type === 'action'
        ? (['canFail', 'canBeMissing'] as const)
        : (['canBeMissing', 'canFail'] as const);
    const message = `An action can fail, and a value can be missing. Write "${flag}".`;
    if (flags[other] !== undefined) context.addIssue({ code: 'custom', path: [other], message });
    return { name, type, slots, help, origin: 'added', canBeMissing: flags[flag] };
  });
}
