import type { Node as JsonNode } from 'jsonc-parser';

import { type InputError, required } from '../../errors';
import { JsonFile } from '../../json-file';
import type { SourceFile } from '../../language/diagnostics';
import { nameProblem } from '../../language/forms';
import type { Vocabularies } from '../../language/parse';
import { LIMITS } from '../../limits';
import { listed, nearestName, shortened } from '../../wording';
import { type Draft, treeFileOf } from '../draft';
import { type ImportChoices, vocabularyNamed } from '../foreign-names';
import { assertWithin, refusal } from '../refusal';
import { JSON_FORMAT } from './write';

/** An object and a list for each level of a tree, and a few around them. */
const DEEPEST = 2 * LIMITS.depth + 4;

const NODE_KINDS = ['call', 'value', 'ref', 'hole'];
const DECLARATION_FIELDS: ReadonlyMap<unknown, readonly string[]> = new Map([
  ['define', ['body']],
  ['param', ['value', 'least', 'greatest']],
  ['var', ['initial']],
]);
const TYPE_NAMES = { string: 'text in quotes', number: 'a number', array: 'a list' } as const;

/** The text of a tree file. */
export function readJson(
  source: SourceFile,
  vocabularies: Vocabularies,
  { world }: ImportChoices = {},
): string {
  assertWithin(source, LIMITS.foreignTreeBytes, 'a JSON tree');
  const file = new Fields(source, new JsonFile(source, DEEPEST).root);
  if (file.find('format')?.value !== JSON_FORMAT.format) {
    throw file.refusal(
      'format',
      `This is not a tree: its "format" is not "${JSON_FORMAT.format}".`,
    );
  }
  const version: unknown = file.get('version', 'number').value;
  if (version !== JSON_FORMAT.version) {
    throw file.refusal(
      'version',
      `This Espalier reads version ${JSON_FORMAT.version} of the format, and not ${String(version)}.`,
    );
  }
  file.allow(['$schema', 'format', 'version', 'world', 'note', 'declarations', 'trees']);
  const vocabulary = vocabularyNamed(vocabularies, world ?? file.text('world'));
  if (typeof vocabulary === 'string') throw file.refusal('world', vocabulary);

  const declarations = file.find('declarations') ? file.objects('declarations') : [];
  const declared = new Set<string>();
  for (const each of declarations) {
    const name = each.name('name');
    if (declared.has(name.toLowerCase()))
      throw each.refusal('name', `${name} is already declared.`);
    declared.add(name.toLowerCase());
  }
  const forms = [
    ...declarations.map((each) => declarationOf(each, declared)),
    ...file.objects('trees').map((each) => nodeOf(each, declared)),
  ];
  return treeFileOf(source, { vocabulary, note: file.note(), forms });
}

function declarationOf(fields: Fields, declared: ReadonlySet<string>): Draft {
  const word = fields.text('kind');
  const keys = DECLARATION_FIELDS.get(word);
  if (!keys) throw fields.refusal('kind', '"kind" must be define, param or var.');
  fields.allow(['kind', 'name', 'note', ...keys]);
  const { at } = fields;
  const parts = keys.map((key) =>
    key === 'body' ? nodeOf(fields.object(key), declared) : fields.number(key),
  );
  return { word, at, note: fields.note(), children: [{ word: fields.name('name'), at }, ...parts] };
}

function nodeOf(fields: Fields, declared: ReadonlySet<string>): Draft {
  const [kind, second] = NODE_KINDS.filter((key) => fields.find(key));
  if (kind === undefined) fields.allow([...NODE_KINDS, 'marks', 'note', 'children']);
  if (kind === undefined || second !== undefined) {
    throw fields.refusal(second, `A node has exactly one of ${listed(NODE_KINDS, 'or')}.`);
  }
  fields.allow([kind, 'marks', 'note', ...(kind === 'call' ? ['children'] : [])]);
  const { at } = fields;
  const children: Draft[] = [];
  for (const child of fields.find('children') ? fields.objects('children') : [])
    children.push(nodeOf(child, declared));

  let draft: Draft = { word: wordOf(fields, kind, declared), at, children };
  const marks = (fields.find('marks') && fields.get('marks', 'array').children) ?? [];
  const words = new Set(marks.map(({ value }): unknown => value));
  if (words.size < marks.length) throw fields.refusal('marks', 'A mark is given twice.');
  for (const word of [...words].toReversed()) {
    if (word !== 'off' && word !== 'lock')
      throw fields.refusal('marks', 'A mark is "off" or "lock".');
    draft = { word, at, children: [draft] };
  }
  return { ...draft, note: fields.note() };
}

function wordOf(fields: Fields, kind: string, declared: ReadonlySet<string>): string {
  const value: unknown = fields.find(kind)?.value;
  if (kind === 'value')
    return typeof value === 'boolean' ? String(value) : fields.number(kind).word;
  if (kind === 'hole') {
    if (value !== true) throw fields.refusal(kind, '"hole" must be true.');
    return '?';
  }
  const name = fields.name(kind);
  if (declared.has(name.toLowerCase()) === (kind === 'ref')) return name;
  const problem =
    kind === 'ref' ? 'is not declared' : 'is declared in this file, so it needs "ref"';
  throw fields.refusal(kind, `${shortened(name)} ${problem}.`);
}

/** One JSON object. Whatever it cannot give is refused at its place in the file. */
class Fields {
  readonly at: number;
  private readonly values = new Map<string, JsonNode>();

  constructor(
    private readonly source: SourceFile,
    node: JsonNode,
  ) {
    this.at = node.offset;
    if (node.type !== 'object')
      throw refusal(source, this.at, 'An object, in braces, belongs here.');
    for (const { children: [key, value] = [] } of node.children ?? [])
      this.values.set(String(key?.value), required(value));
  }

  refusal(key: string | undefined, message: string): InputError {
    return refusal(this.source, this.find(key ?? '')?.offset ?? this.at, message);
  }

  allow(keys: readonly string[]): void {
    const stray = [...this.values.keys()].find((key) => !keys.includes(key));
    if (stray === undefined) return;
    const nearest = nearestName(stray, keys);
    const hint = nearest ? ` Did you mean "${nearest}"?` : '';
    throw this.refusal(stray, `"${shortened(stray)}" does not belong here.${hint}`);
  }

  find(key: string): JsonNode | undefined {
    return this.values.get(key);
  }

  get(key: string, type?: keyof typeof TYPE_NAMES): JsonNode {
    const node = this.find(key);
    if (!node) throw this.refusal(key, `"${key}" is missing.`);
    if (type && node.type !== type)
      throw this.refusal(key, `"${key}" must be ${TYPE_NAMES[type]}.`);
    return node;
  }

  text(key: string): string {
    return String(this.get(key, 'string').value);
  }

  name(key: string): string {
    const problem = nameProblem(this.text(key));
    if (problem) throw this.refusal(key, problem);
    return this.text(key);
  }

  note(): string | undefined {
    return this.find('note') && this.text('note');
  }

  number(key: string): Draft {
    const node = this.get(key, 'number');
    if (!Number.isFinite(node.value))
      throw this.refusal(key, `"${key}" is too large: numbers must be finite.`);
    return { word: String(node.value), at: node.offset };
  }

  object(key: string): Fields {
    return new Fields(this.source, this.get(key));
  }

  objects(key: string): Fields[] {
    return (this.get(key, 'array').children ?? []).map((node) => new Fields(this.source, node));
  }
}
