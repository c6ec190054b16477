import { getOrInsert } from '../../collections';
import { required } from '../../errors';
import { namesIn, type Node, numberLiteral, reference, withChildren } from './node';
import { identityOf, printDeclaration } from './print';
import { type Program, withoutUnusedDeclarations } from './program';

/** Numbers subtrees so that two have one number exactly when they expand to the same. */
class SubtreeIds {
  private readonly numbers = new Map<string, number>();

  /** `named` has the numbers of the declarations that the node may refer to. */
  of(node: Node, named: ReadonlyMap<string, number>): number {
    if (node.kind === 'reference' && !node.slots) return required(named.get(node.name));
    return this.joined(
      node,
      node.children.map((child) => this.of(child, named)),
    );
  }

  joined(node: Node, children: readonly number[]): number {
    return this.numberOf([identityOf(node), ...children].join(' '));
  }

  declaredIn({ declarations }: Program): Map<string, number> {
    const named = new Map<string, number>();
    for (const each of declarations) {
      if (each.kind === 'var') named.set(each.name, this.numberOf(`(var ${each.name})`));
      // No subtree is just what such a define stands for, so it needs only a number of its own.
      else if (each.kind === 'define' && each.slots)
        named.set(each.name, this.numberOf(printDeclaration(each)));
      else {
        const body = each.kind === 'define' ? each.body : numberLiteral(each.value);
        named.set(each.name, this.of(body, named));
      }
    }
    return named;
  }

  private numberOf(key: string): number {
    return getOrInsert(this.numbers, key, () => this.numbers.size);
  }
}

/**
 * Undoes `expand` where it can: a subtree that is just what a `define` of one of the `models`
 * stands for becomes its name again, and brings the declarations that it needs. A lone leaf stays,
 * since a 2 that equals some constant need not be that constant. The meaning never changes.
 */
export function foldDefines(program: Program, models: readonly Program[]): Program {
  const ids = new SubtreeIds();
  const named = ids.declaredIn(program);
  const declarations = new Map(program.declarations.map((each) => [each.name.toLowerCase(), each]));
  const defines = new Map<number, string>();

  for (const model of models) {
    const own = ids.declaredIn(model);
    // A name that is taken serves only where it means here what it does there.
    const serves = (name: string): boolean => named.get(name) === own.get(name);
    for (const each of model.declarations) {
      const [key, id] = [each.name.toLowerCase(), required(own.get(each.name))];
      if (each.kind === 'var' || declarations.has(key)) continue;
      if (each.kind === 'define' && !namesIn(each.body).every(serves)) continue;
      declarations.set(key, each);
      named.set(each.name, id);
      const isBranch = each.kind === 'define' && !each.slots && each.body.children.length > 0;
      if (isBranch && !defines.has(id)) defines.set(id, each.name);
    }
  }

  const fold = (node: Node): { readonly node: Node; readonly id: number } => {
    if (node.children.length === 0) return { node, id: ids.of(node, named) };
    const children = node.children.map(fold);
    const id = ids.joined(
      node,
      children.map((child) => child.id),
    );
    const name = defines.get(id);
    if (name !== undefined) return { node: reference(name, 'define', node.type), id };
    return {
      node: withChildren(
        node,
        children.map((child) => child.node),
      ),
      id,
    };
  };
  return withoutUnusedDeclarations({
    vocabulary: program.vocabulary,
    declarations: [...declarations.values()],
    trees: program.trees.map((tree) => fold(tree).node),
  });
}
