import { findNodeAtLocation, type Node } from 'jsonc-parser';
import { z } from 'zod';

import { required } from '../../errors';
import { exactly, JsonFile } from '../../json-file';
import { listedVocabulary } from '../../language/checking/listed-nodes';
import type { Vocabularies } from '../../language/checking/parse';
import { Name } from '../../language/checking/vocabulary-file';
import { literalOf } from '../../language/program/node';
import { defineHeading, labelOf } from '../../language/program/print';
import { assertWithin, refusal, type SourceFile } from '../../language/syntax/diagnostics';
import { nameProblem } from '../../language/syntax/forms';
import type { Constant } from '../../language/vocabulary/vocabulary';
import { CATEGORIES, isXmlWorld } from '../../language/xml/library';
import { LIMITS } from '../../limits';
import { listed, shortened } from '../../wording';
import { type ImportChoices, vocabularyNamed } from '../foreign-names';
import { type ImportedNode, treeFileOf } from '../imported-tree';
import { JSON_FORMAT } from './write';

/** An object and a list for each level of a tree, and a few around them. */
const DEEPEST = 2 * LIMITS.depth + 4;

const NODE_KINDS = ['call', 'value', 'ref', 'argument', 'hole'] as const;

const note = z.string().optional();

const constant = (key: string): z.ZodType<Constant> =>
  z.union(
    [z.number(), z.boolean(), z.string().regex(/^[^\r\n]*$/, 'A text has one line.')],
    `"${key}" must be a finite number, a text, true or false.`,
  );

const TreeNode: z.ZodType<TreeNode> = exactly({
  port: z.string().optional(),
  call: Name.optional(),
  value: constant('value').optional(),
  ref: z
    .string()
    .refine((name) => !nameProblem(name.replace(/^@/, '')), {
      error: ({ input }) => nameProblem(String(input)),
    })
    .optional(),
  argument: Name.optional(),
  hole: z.literal(true, '"hole" must be true.').optional(),
  marks: z
    .array(z.enum(['off', 'lock'], 'A mark is "off" or "lock".'))
    .refine((marks) => new Set(marks).size === marks.length, 'A mark is given twice.')
    .default([]),
  note,
  children: z.array(z.lazy(() => TreeNode)).optional(),
});

interface TreeNode {
  readonly port?: string;
  readonly call?: string;
  readonly value?: Constant;
  readonly ref?: string;
  readonly argument?: string;
  readonly hole?: true;
  readonly marks: readonly string[];
  readonly note?: string;
  readonly children?: readonly TreeNode[];
}

const named = { name: Name, note };
const Declaration = z.discriminatedUnion(
  'kind',
  [
    exactly({
      kind: z.literal('define'),
      ...named,
      arguments: z.array(exactly({ name: Name, type: Name })).optional(),
      body: TreeNode,
    }),
    exactly({
      kind: z.literal('param'),
      ...named,
      value: z.number(),
      least: z.number(),
      greatest: z.number(),
    }),
    exactly({
      kind: z.literal('var'),
      ...named,
      initial: constant('initial').optional(),
      type: Name.optional(),
    }).refine(
      ({ initial, type }) => (initial === undefined) !== (type === undefined),
      'A var has exactly one of initial or type.',
    ),
  ],
  '"kind" must be define, param or var.',
);

/** Read first, since nothing else about a file of another format or version is worth saying. */
const Header = z.object({
  format: z.literal(
    JSON_FORMAT.format,
    `This is not a tree: its "format" is not "${JSON_FORMAT.format}".`,
  ),
  version: z.number().refine((version) => version === JSON_FORMAT.version, {
    error: ({ input }) =>
      `This Espalier reads version ${JSON_FORMAT.version} of the format, and not ${String(input)}.`,
  }),
});

const text = z.string().optional();
const Model = exactly({
  id: z.string(),
  category: z.enum([...CATEGORIES, 'SubTree']),
  description: text,
  ports: z
    .array(
      exactly({
        name: z.string(),
        direction: z.enum(['input', 'output', 'inout']),
        type: text,
        default: text,
        description: text,
      }),
    )
    .default([]),
});

const TreeFile = exactly({
  ...Header.shape,
  $schema: z.unknown().optional(),
  world: z.string().optional(),
  nodes: z.array(Model).default([]),
  note,
  declarations: z.array(z.looseObject({}).pipe(Declaration)).default([]),
  trees: z.array(TreeNode),
});

const wordOf = (value: Constant): string => labelOf(literalOf(value));

/** The text of a tree file. */
export function readJson(
  source: SourceFile,
  vocabularies: Vocabularies,
  choices: ImportChoices = {},
): string {
  assertWithin(source, LIMITS.foreignTreeBytes, 'a JSON tree');
  const json = new JsonFile(source, DEEPEST);
  json.read(Header);
  const file = json.read(TreeFile);
  const world = choices.world ?? json.read(z.object({ world: z.string() })).world;
  const vocabulary = isXmlWorld(world)
    ? listedVocabulary(file.nodes)
    : vocabularyNamed(vocabularies, world, choices);
  if (typeof vocabulary === 'string') throw json.refusal(['world'], vocabulary);

  const declared = new Set<string>();
  for (const [index, { name }] of file.declarations.entries()) {
    if (declared.has(name.toLowerCase()))
      throw json.refusal(['declarations', index, 'name'], `${name} is already declared.`);
    declared.add(name.toLowerCase());
  }
  const within = (parent: Node, ...path: (string | number)[]): Node =>
    required(findNodeAtLocation(parent, path));

  /** `written` is the same node in the file's syntax, which knows its offset. */
  function nodeOf(node: TreeNode, written: Node): ImportedNode {
    const at = written.offset;
    const [kind, second] = NODE_KINDS.filter((key) => node[key] !== undefined);
    if (kind === undefined || second !== undefined)
      throw refusal(source, at, `A node has exactly one of ${listed(NODE_KINDS, 'or')}.`);
    if (node.children && kind !== 'call' && kind !== 'ref')
      throw refusal(source, within(written, 'children').offset, '"children" does not belong here.');
    let word = kind === 'hole' ? '?' : String(node[kind]);
    if (node.value !== undefined) word = wordOf(node.value);
    if (
      (kind === 'ref' || (kind === 'call' && !isXmlWorld(world))) &&
      declared.has(word.toLowerCase().replace(/^@/, '')) !== (kind === 'ref')
    ) {
      const problem =
        kind === 'ref' ? 'is not declared' : 'is declared in this file, so it needs "ref"';
      throw refusal(source, within(written, kind).offset, `${shortened(word)} ${problem}.`);
    }
    const children = node.children?.map((child, index) =>
      nodeOf(child, within(written, 'children', index)),
    );
    const marked = node.marks.reduceRight<ImportedNode>(
      (inner, mark) => ({ word: mark, at, children: [inner] }),
      { word, at, children },
    );
    return { ...marked, port: node.port, note: node.note };
  }

  const declarations = file.declarations.map((each, index) => {
    const written = within(json.root, 'declarations', index);
    const at = written.offset;
    const wordAt = (key: string, word: string): ImportedNode => ({
      word,
      at: within(written, key).offset,
    });
    let heading = each.name;
    let rest: ImportedNode[];
    if (each.kind === 'define') {
      const slots = each.arguments?.map(({ name, type }) => ({ label: name, type }));
      heading = defineHeading(each.name, slots?.length ? slots : undefined);
      rest = [nodeOf(each.body, within(written, 'body'))];
    } else if (each.kind === 'param')
      rest = (['value', 'least', 'greatest'] as const).map((key) => wordAt(key, String(each[key])));
    else if (each.initial === undefined) rest = [wordAt('type', each.type ?? '')];
    else rest = [wordAt('initial', wordOf(each.initial))];
    return { word: each.kind, at, note: each.note, children: [{ word: heading, at }, ...rest] };
  });
  const trees = file.trees.map((tree, index) => nodeOf(tree, within(json.root, 'trees', index)));
  return treeFileOf(source, { vocabulary, note: file.note, forms: [...declarations, ...trees] });
}
