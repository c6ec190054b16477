import { Fields } from '../../json-fields';
import { JsonFile } from '../../json-file';
import { LIMITS } from '../../limits';
import { assertWithin } from '../../refusal';
import { grouped, listed, nearestName, shortened } from '../../wording';
import type { SourceFile } from '../syntax/diagnostics';
import { BUILTINS } from './builtins';
import {
  ANY_TYPE,
  defineVocabulary,
  type FunctionSpec,
  type Slot,
  type TypeName,
  type Vocabulary,
} from './vocabulary';

const VERSION = 1;
const COMMON_TYPES = ['action', 'condition', 'number'];
/** Every vocabulary has one, though only evolution draws from it. */
const LITERAL_RANGE = [0, 100] as const;
const LONGEST_WORD = 60;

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
  const file = new Fields(source, new JsonFile(source).root);
  if (!file.find('functions') && (file.find('map') ?? file.find('extends') ?? file.find('world'))) {
    throw file.refusal(undefined, 'This is not a vocabulary: it lists no "functions".');
  }
  file.allow(['version', 'description', 'types', 'functions']);
  if (file.find('version') && file.get('version', 'number').value !== VERSION) {
    throw file.refusal('version', `This Espalier reads version ${VERSION} of a vocabulary.`);
  }
  const types = typesIn(file);
  const entries = file.objects('functions');
  assertFew(file, 'functions', entries.length, LIMITS.ownFunctions);

  const builtIn = Object.values(BUILTINS);
  const taken = new Map(builtIn.map(({ name }) => [name.toLowerCase(), 'is built in']));
  const functions = entries.map((entry) => {
    const fn = functionIn(entry, types);
    const clash = taken.get(fn.name.toLowerCase());
    if (clash) throw entry.refusal('name', `${fn.name} ${clash}. Letter case does not count.`);
    taken.set(fn.name.toLowerCase(), 'is listed twice');
    return fn;
  });
  const given = new Set([...COMMON_TYPES, ...functions.map(({ type }) => type)]);
  for (const [index, { name, slots }] of functions.entries()) {
    const slot = slots.find(({ type }) => !given.has(type));
    if (!slot) continue;
    const problem = `No function has the type ${slot.type}, so nothing could fill this slot of ${name}.`;
    throw (entries[index] ?? file).refusal('slots', problem);
  }
  return defineVocabulary({
    world: path,
    source,
    types,
    functions: [...builtIn, ...functions],
    literalRange: LITERAL_RANGE,
  });
}

function assertFew(fields: Fields, key: string, count: number, most: number): void {
  if (count > most)
    throw fields.refusal(key, `There are more than the limit of ${grouped(most)} ${key}.`);
}

function typesIn(file: Fields): TypeName[] {
  const nodes = file.find('types') ? (file.get('types', 'array').children ?? []) : [];
  assertFew(file, 'types', nodes.length, LIMITS.ownTypes);
  const own = nodes.map(({ value, offset }): TypeName => {
    if (
      typeof value !== 'string' ||
      !/^\p{Ll}[\p{L}\p{N}_-]*$/u.test(value) ||
      value.length > LONGEST_WORD
    )
      throw file.refusalAt(
        offset,
        'A type is one short word that starts in lower case, such as "door".',
      );
    if (value === ANY_TYPE) throw file.refusalAt(offset, `A type cannot be called "${ANY_TYPE}".`);
    return value;
  });
  return [...new Set([...COMMON_TYPES, ...own])];
}

function functionIn(entry: Fields, types: readonly TypeName[]): FunctionSpec {
  entry.allow(['name', 'type', 'help', 'slots', 'canFail', 'canBeMissing']);
  const name = entry.name('name');
  assertShort(entry, 'name');
  const type = typeIn(entry, types);
  const [flag, other] =
    type === 'action' ? ['canFail', 'canBeMissing'] : ['canBeMissing', 'canFail'];
  if (entry.find(other)) {
    throw entry.refusal(other, `An action can fail, and a value can be missing. Write "${flag}".`);
  }
  const slots = entry.find('slots') ? entry.objects('slots') : [];
  assertFew(entry, 'slots', slots.length, LIMITS.ownSlots);
  return {
    name,
    type,
    slots: slots.map((slot) => slotIn(slot, types)),
    help: entry.find('help') ? entry.text('help') : '',
    origin: 'added',
    canBeMissing: entry.find(flag) && entry.get(flag, 'boolean').value === true,
  };
}

function slotIn(slot: Fields, types: readonly TypeName[]): Slot {
  slot.allow(['label', 'type']);
  const type = typeIn(slot, types);
  if (type === 'action') {
    throw slot.refusal('type', 'Only IfElse, Select, When and Do can take an action.');
  }
  const label = slot.text('label').trim().replaceAll(/\s+/g, ' ');
  if (label === '') throw slot.refusal('label', 'A label cannot be empty.');
  assertShort(slot, 'label');
  return { label, type };
}

function assertShort(fields: Fields, key: string): void {
  if (fields.text(key).length <= LONGEST_WORD) return;
  throw fields.refusal(key, `"${key}" is longer than the limit of ${LONGEST_WORD} characters.`);
}

function typeIn(fields: Fields, types: readonly TypeName[]): TypeName {
  const type = fields.text('type');
  if (types.includes(type)) return type;
  const nearest = nearestName(type, types);
  const advice = nearest
    ? `Did you mean ${nearest}?`
    : `Choose ${listed(types, 'or')}, or add it to "types".`;
  throw fields.refusal('type', `Unknown type "${shortened(type)}". ${advice}`);
}
