import { type Node, remapsVar, slotIn, walk } from '../../language/program/node';
import { type Program, writtenRoots } from '../../language/program/program';
import { mentionsIn } from '../../language/script/parse';
import { is } from '../nodes';

/**
 * The `var`s that always have a value: they start with one, and nothing but `Set` writes them. A
 * script or a port may store what is no number, and a SubTree may put another var in one's place.
 */
export function alwaysPresentVars(program: Program): Set<string> {
  const names = new Set<string>();
  for (const each of program.declarations)
    if (each.kind === 'var' && each.initial !== undefined) names.add(each.name);
  if (names.size === 0) return names;

  const visit = (node: Node): void => {
    if (node.kind === 'text' && node.type === 'script') {
      for (const { name, writes } of mentionsIn(node.value))
        if (writes) names.delete(name.replace(/^@/, ''));
    }
    if (is(node, 'Set')) return;
    for (const [index, child] of node.children.entries()) {
      const slot = slotIn(node, index);
      const isRemapped = slot && node.kind === 'call' && remapsVar(node.fn, slot);
      if (isRemapped) names.delete(slot.label);
      if (child.kind === 'reference' && (isRemapped || slot?.direction)) names.delete(child.name);
    }
  };
  for (const root of writtenRoots(program)) walk(root, visit);
  return names;
}
