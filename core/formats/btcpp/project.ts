import { required } from '../../errors';
import { nameNote } from '../../language/edits/node-names';
import { walk } from '../../language/program/node';
import { refusal, type SourceFile } from '../../language/syntax/diagnostics';
import { shortened } from '../../wording';
import { ForeignNames } from '../foreign-names';
import { joinNotes } from '../imported-tree';
import { DECLARATIONS, FOREIGN_NODES, MEMBER, STRUCTURE } from './model';
import { readTags, type Tag } from './tags';

/** A BehaviorTree.CPP file, sorted into its parts. */
export interface Project {
  readonly world: string | undefined;
  /** What is said of the file and of its members, with the ID of a main tree that has its own. */
  readonly note: string | undefined;
  /** Each `BehaviorTree` by its ID. It has one child. */
  readonly trees: ReadonlyMap<string, Tag>;
  /** Those of the team, in order. */
  readonly members: readonly Tag[];
  readonly declarations: readonly Tag[];
  /** Those of the nodes that must be functions. */
  readonly names: ForeignNames;
}

const isDeclaration = ({ id }: Tag): boolean => id === 'DeclareParam' || id === 'DeclareVar';

/** Each `BehaviorTree` of a file by its ID. It has one child. */
export function treesOf(source: SourceFile, root: Tag): Map<string, Tag> {
  const format = root.ports.get('BTCPP_format')?.trim() ?? '4';
  if (format !== '4')
    throw refusal(
      source,
      root.at,
      `Espalier reads BTCPP_format 4, and not "${shortened(format)}".`,
    );

  const trees = new Map<string, Tag>();
  for (const tag of root.children) {
    const id = tag.ports.get('ID') ?? '';
    const problem =
      treeProblem(tag) ?? (trees.has(id) && `Two trees have the ID "${shortened(id)}".`);
    if (problem) throw refusal(source, tag.at, problem);
    trees.set(id, tag);
  }
  return trees;
}

/** The tree that the library would run, or the first of a team. */
export function mainTreeOf(source: SourceFile, root: Tag, trees: ReadonlyMap<string, Tag>): Tag {
  const called = new Set<string | undefined>();
  for (const tree of trees.values())
    walk(tree, ({ id, ports }) => id === 'SubTree' && called.add(ports.get('ID')));
  const named = root.ports.get('main_tree_to_execute');
  const [first, second] = trees.values();
  const main = named === undefined && !second ? first : trees.get(named ?? '');
  return main ?? required(membersOf(source, root, trees, called)[0]);
}

export function readProject(source: SourceFile): Project {
  const root = readTags(source);
  const trees = treesOf(source, root);
  const [declaring] = trees.get(DECLARATIONS)?.children ?? [];
  const declarations =
    declaring?.id === 'Sequence' ? declaring.children : declaring ? [declaring] : [];
  const stray = declarations.find((tag) => !isDeclaration(tag));
  if (stray)
    throw refusal(source, stray.at, `${DECLARATIONS} can hold only DeclareParam and DeclareVar.`);
  trees.delete(DECLARATIONS);

  const names = new ForeignNames(source);
  const called = new Set<string | undefined>();
  const survey = (tag: Tag): void => {
    const problem = nodeProblem(tag);
    if (problem) throw refusal(source, tag.at, problem);
    if (tag.id === 'SubTree') called.add(tag.ports.get('ID'));
    if (!STRUCTURE.has(tag.id))
      names.add(tag.id, tag.at, tag.ports.size - Number(tag.ports.has('value')));
    tag.children.forEach(survey);
  };
  for (const tree of trees.values()) tree.children.forEach(survey);
  const members = membersOf(source, root, trees, called);
  const notes = members.flatMap(({ ports, note }) => {
    const id = ports.get('ID') ?? '';
    return [id === '' || MEMBER.test(id) ? undefined : nameNote('tree', id), note];
  });
  const note = joinNotes(root.note, ...notes);
  return { world: root.ports.get('world'), note, trees, members, declarations, names };
}

const ONLY_FOR_TASKS = 'belongs to a task tree, and cannot be in an action tree.';

function treeProblem(tag: Tag): string | undefined {
  const { id, children } = tag;
  if (id === 'include') return 'Only the import of a task tree follows <include>.';
  if (id !== 'BehaviorTree') return `<${shortened(id)}> does not belong in <root>.`;
  return children.length === 1 ? scriptProblem(tag) : 'A BehaviorTree takes exactly one child.';
}

function nodeProblem(tag: Tag): string | undefined {
  const { id, children } = tag;
  if (id === 'ReactiveSequence' || id === 'ReactiveFallback') {
    const plain = id.replace('Reactive', '');
    return (
      `${id} cannot be kept: it halts a child that is running, which an action tree never does. ` +
      `If none of its children is ever running, write ${plain}.`
    );
  }
  if (id === 'ForceSuccess')
    return 'ForceSuccess has no match in an action tree. Use a Fallback that ends in Wait.';
  if (id === 'ForceFailure')
    return 'ForceFailure has no match in an action tree, where a branch that fails plans nothing.';
  if (FOREIGN_NODES.has(id)) return `${id} ${ONLY_FOR_TASKS}`;
  if (isDeclaration(tag)) return `${id} belongs in the tree ${DECLARATIONS}.`;
  if (children.length > 0 && !STRUCTURE.has(id)) {
    return `${shortened(id)} has children, and is none of Sequence, Fallback, IfThenElse and Inverter.`;
  }
  return scriptProblem(tag);
}

function scriptProblem({ ports }: Tag): string | undefined {
  const script = [...ports.keys()].find((key) => key.startsWith('_') && key !== '_autoremap');
  return script && `${shortened(script)} ${ONLY_FOR_TASKS}`;
}

/** Groot2 can drop `main_tree_to_execute`, so the trees' own names and calls must be able to tell. */
function membersOf(
  source: SourceFile,
  root: Tag,
  trees: ReadonlyMap<string, Tag>,
  called: ReadonlySet<string | undefined>,
): Tag[] {
  const main = root.ports.get('main_tree_to_execute');
  if (main !== undefined && !trees.has(main)) {
    throw refusal(
      source,
      root.at,
      `main_tree_to_execute is "${shortened(main)}", but no tree has that ID.`,
    );
  }
  const ids = [...trees.keys()];
  const placeOf = (id: string): number => Number(MEMBER.exec(id)?.[1]);
  let team = ids.filter((id) => MEMBER.test(id)).toSorted((a, b) => placeOf(a) - placeOf(b));
  if (main !== undefined && !team.includes(main)) team = [main];
  if (team.length === 0) {
    team = ids.filter((id) => !called.has(id));
    if (team.length !== 1) {
      const problem =
        ids.length === 0
          ? 'The file holds no BehaviorTree.'
          : 'Say which tree is the main one, with main_tree_to_execute.';
      throw refusal(source, root.at, problem);
    }
  }
  return team.flatMap((id) => trees.get(id) ?? []);
}
