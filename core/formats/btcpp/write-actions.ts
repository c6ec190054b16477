import { required } from '../../errors';
import { takeName } from '../../language/edits/node-names';
import { DEEPEST } from '../../language/xml/syntax';
import { type Markup, xmlOf } from '../../markup';
import type { ExportedTree } from '../exported-tree';
import { identifierOf } from '../namer';
import { type Branch, branch, BranchWriter } from './branches';
import { DECLARATIONS, MEMBER, NodeModel, resultPort } from './model';

function behaviorTree(ID: string, _description: string | undefined, root: Markup): Markup {
  return { name: 'BehaviorTree', attributes: { ID, _description }, content: [root] };
}

function declarationsOf(tree: ExportedTree): Markup[] {
  return tree.declarations.flatMap((each): Markup[] => {
    if (each.kind === 'define') return [];
    const [key, _description] = [`{@${each.name}}`, tree.noteOn(each)];
    if (each.kind === 'var')
      return [
        { name: 'DeclareVar', attributes: { key, first: Number(each.initial), _description } },
      ];
    const { value, least, greatest } = each;
    return [{ name: 'DeclareParam', attributes: { key, value, least, greatest, _description } }];
  });
}

export function writeActions(tree: ExportedTree): string {
  const model = new NodeModel(tree.vocabulary);
  const defines = tree.declarations.filter((each) => each.kind === 'define');
  const ids = new Map(
    defines.map(({ name }) => [name, model.namer.take(identifierOf(name).replace(MEMBER, '$&_'))]),
  );
  const taken = new Set(['', DECLARATIONS, ...ids.values()]);
  const isFree = (id: string): boolean => !taken.has(id) && !MEMBER.test(id);
  const descriptions = new Map<string, string | undefined>();
  for (const define of defines) {
    const { name: id, rest } = takeName('tree', tree.noteOn(define), isFree);
    descriptions.set(define.name, rest);
    if (id === undefined) continue;
    ids.set(define.name, id);
    taken.add(id);
  }
  // The members of a team are known by their IDs.
  const isLone = tree.trees.length === 1;
  const { name: main = 'Agent1', rest: about } = takeName(
    'tree',
    tree.noteOn('file'),
    (id) => isLone && isFree(id),
  );
  const writer = new BranchWriter(tree, model, ids);

  const heights = new Map<string | undefined, number>();
  const deepestIn = (element: Branch, depth: number): number => {
    const reach =
      depth + (element.name === 'SubTree' ? (heights.get(element.attributes.ID) ?? 2) : 0);
    if (reach > DEEPEST) {
      throw tree.refusal(
        element.site,
        `As XML, this is nested past BehaviorTree.CPP's limit of ${DEEPEST} levels.`,
      );
    }
    return element.content.reduce(
      (most, child) => Math.max(most, deepestIn(child, depth + 1)),
      reach,
    );
  };

  const subtrees = defines.map((define) => {
    const id = required(ids.get(define.name));
    const root = writer.root(tree.bodyOf(define.name));
    heights.set(id, deepestIn(root, 1));
    return behaviorTree(id, descriptions.get(define.name), root);
  });
  const declarations = declarationsOf(tree);
  const members = tree.trees.map((site, index) => {
    const body = writer.root(site);
    const declare = branch(site, 'SubTree', [], { ID: DECLARATIONS });
    const root = declarations.length > 0 ? branch(site, 'Sequence', [declare, body]) : body;
    deepestIn(root, 1);
    return index === 0
      ? behaviorTree(main, about, root)
      : behaviorTree(`Agent${index + 1}`, undefined, root);
  });
  if (declarations.length > 0)
    subtrees.push(
      behaviorTree(DECLARATIONS, undefined, { name: 'Sequence', content: declarations }),
    );

  const subtreeModels = defines
    .filter(({ body }) => body.type !== 'action' && body.type !== 'condition')
    .map(({ name, body }) => ({
      name: 'SubTree',
      attributes: { ID: ids.get(name) },
      content: [resultPort(body.type)],
    }));
  return xmlOf({
    name: 'root',
    attributes: { BTCPP_format: 4, main_tree_to_execute: main, world: tree.vocabulary.world },
    content: [
      ...members,
      ...subtrees,
      { name: 'TreeNodesModel', content: [...model.entries(), ...subtreeModels] },
    ],
  });
}
