import { type Node, withChildren } from '../language/node';
import { type Declaration, expand, type Program } from '../language/program';
import type { Vocabulary } from '../language/vocabulary';

/** One team of the trees of several programs, in order. Their names cannot clash in it. */
export function teamOf(vocabulary: Vocabulary, programs: readonly Program[]): Program {
  const declarations: Declaration[] = [];
  const trees = programs.flatMap((program, index) => {
    const renamed = (name: string): string => `p${index + 1}_${name}`;
    const rename = (node: Node): Node =>
      node.kind === 'reference'
        ? { ...node, name: renamed(node.name) }
        : withChildren(node, node.children.map(rename));
    for (const each of program.declarations) {
      if (each.kind === 'var')
        declarations.push({ kind: 'var', name: renamed(each.name), initial: each.initial });
    }
    return expand(program).map(rename);
  });
  return { vocabulary, declarations, trees };
}
