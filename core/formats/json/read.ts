import { Fields } from '../../json-fields';
import { JsonFile } from '../../json-file';
import type { Vocabularies } from '../../language/checking/parse';
import type { SourceFile } from '../../language/syntax/diagnostics';
import { LIMITS } from '../../limits';
import { assertWithin } from '../../refusal';
import { listed, shortened } from '../../wording';
import { type ImportChoices, vocabularyNamed } from '../foreign-names';
import { type ImportedNode, treeFileOf } from '../imported-tree';
import { JSON_FORMAT } from './write';

/** An object and a list for each level of a tree, and a few around them. */
const DEEPEST = 2 * LIMITS.depth + 4;

const NODE_KINDS = ['call', 'value', 'ref', 'hole'];
const DECLARATION_FIELDS: ReadonlyMap<unknown, readonly string[]> = new Map([
  ['define', ['body']],
  ['param', ['value', 'least', 'greatest']],
  ['var', ['initial']],
]);

/** The text of a tree file. */
export function readJson(
  source: SourceFile,
  vocabularies: Vocabularies,
  choices: ImportChoices = {},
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
  const vocabulary = vocabularyNamed(vocabularies, choices.world ?? file.text('world'), choices);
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
  return treeFileOf(source, { vocabulary, note: noteIn(file), forms });
}

function declarationOf(fields: Fields, declared: ReadonlySet<string>): ImportedNode {
  const word = fields.text('kind');
  const keys = DECLARATION_FIELDS.get(word);
  if (!keys) throw fields.refusal('kind', '"kind" must be define, param or var.');
  fields.allow(['kind', 'name', 'note', ...keys]);
  const { at } = fields;
  const parts = keys.map((key) =>
    key === 'body' ? nodeOf(fields.object(key), declared) : numberIn(fields, key),
  );
  return {
    word,
    at,
    note: noteIn(fields),
    children: [{ word: fields.name('name'), at }, ...parts],
  };
}

function nodeOf(fields: Fields, declared: ReadonlySet<string>): ImportedNode {
  const [kind, second] = NODE_KINDS.filter((key) => fields.find(key));
  if (kind === undefined) fields.allow([...NODE_KINDS, 'marks', 'note', 'children']);
  if (kind === undefined || second !== undefined) {
    throw fields.refusal(second, `A node has exactly one of ${listed(NODE_KINDS, 'or')}.`);
  }
  fields.allow([kind, 'marks', 'note', ...(kind === 'call' ? ['children'] : [])]);
  const { at } = fields;
  const children: ImportedNode[] = [];
  for (const child of fields.find('children') ? fields.objects('children') : [])
    children.push(nodeOf(child, declared));

  let draft: ImportedNode = { word: wordOf(fields, kind, declared), at, children };
  const marks = (fields.find('marks') && fields.get('marks', 'array').children) ?? [];
  const words = new Set(marks.map(({ value }): unknown => value));
  if (words.size < marks.length) throw fields.refusal('marks', 'A mark is given twice.');
  for (const word of [...words].toReversed()) {
    if (word !== 'off' && word !== 'lock')
      throw fields.refusal('marks', 'A mark is "off" or "lock".');
    draft = { word, at, children: [draft] };
  }
  return { ...draft, note: noteIn(fields) };
}

function wordOf(fields: Fields, kind: string, declared: ReadonlySet<string>): string {
  const value: unknown = fields.find(kind)?.value;
  if (kind === 'value')
    return typeof value === 'boolean' ? String(value) : numberIn(fields, kind).word;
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

function noteIn(fields: Fields): string | undefined {
  return fields.find('note') && fields.text('note');
}

function numberIn(fields: Fields, key: string): ImportedNode {
  const node = fields.get(key, 'number');
  if (!Number.isFinite(node.value))
    throw fields.refusal(key, `"${key}" is too large: numbers must be finite.`);
  return { word: String(node.value), at: node.offset };
}
