import type { SourceDeclaration } from '../../language/checking/document';
import type { Site } from '../../language/edits/outline';
import { constantIn } from '../../language/program/node';
import { indentOf } from '../../markup';
import type { ExportedTree } from '../exported-tree';

export const JSON_FORMAT = { format: 'espalier-tree', version: 1 } as const;

/** Fields whose values are JSON already. Those with none are left out. */
type Fields = Readonly<Record<string, string | undefined>>;

const json = (value: unknown): string | undefined => JSON.stringify(value);

function pairsOf(fields: Fields): string[] {
  return Object.entries(fields).flatMap(([key, value]) => (value ? `"${key}": ${value}` : []));
}

/** Unlike `join`, this copies no text, which each level of a deep tree would do again. */
function chained(texts: readonly string[], separator: string): string {
  return texts.reduce((whole, text) => whole + separator + text);
}

const objectOf = (fields: Fields): string => `{ ${chained(pairsOf(fields), ', ')} }`;

function listOf(items: readonly string[], depth: number): string {
  if (items.length === 0) return '[]';
  const indent = indentOf(depth + 1);
  return `[\n${indent}${chained(items, `,\n${indent}`)}\n${indentOf(depth)}]`;
}

/** A node to a line, where `JSON.stringify` would take five and indent each by twice its depth. */
export function writeJson(tree: ExportedTree): string {
  const nodeOf = (site: Site, depth: number): string => {
    const { node, marks } = site;
    const children = site.children.map((child) => nodeOf(child, depth + 1));
    const isArgument = node.kind === 'reference' && node.to === 'argument';
    return objectOf({
      port: site.slot.named ? json(site.slot.label) : undefined,
      call: node.kind === 'call' ? json(node.fn.name) : undefined,
      value: json(constantIn(node)),
      ref: node.kind === 'reference' && !isArgument ? json(node.name) : undefined,
      argument: isArgument ? json(node.name) : undefined,
      hole: node.kind === 'hole' ? 'true' : undefined,
      marks: marks.length > 0 ? json([...new Set(marks.map(({ kind }) => kind))]) : undefined,
      note: json(tree.noteOn(site)),
      children: children.length > 0 ? listOf(children, depth) : undefined,
    });
  };
  const declarationOf = (each: SourceDeclaration): string => {
    const head = { kind: json(each.kind), name: json(each.name), note: json(tree.noteOn(each)) };
    if (each.kind === 'define') {
      const given = json(each.slots?.map(({ label, type }) => ({ name: label, type })));
      return objectOf({ ...head, arguments: given, body: nodeOf(tree.bodyOf(each.name), 2) });
    }
    if (each.kind === 'var') {
      const { type, initial } = each;
      return objectOf(
        initial === undefined ? { ...head, type: json(type) } : { ...head, initial: json(initial) },
      );
    }
    const { value, least, greatest } = each;
    return objectOf({ ...head, value: json(value), least: json(least), greatest: json(greatest) });
  };
  const { models } = tree.vocabulary;
  const pairs = pairsOf({
    format: json(JSON_FORMAT.format),
    version: json(JSON_FORMAT.version),
    world: json(tree.vocabulary.world),
    nodes:
      models &&
      listOf(
        Array.from(models.values(), (model) => JSON.stringify(model)),
        1,
      ),
    note: json(tree.noteOn('file')),
    declarations: listOf(tree.declarations.map(declarationOf), 1),
    trees: listOf(
      tree.trees.map((site) => nodeOf(site, 2)),
      1,
    ),
  });
  return `{\n  ${pairs.join(',\n  ')}\n}\n`;
}
