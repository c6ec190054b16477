import { required } from '../../errors';
import type { TypeName } from '../../language/vocabulary/vocabulary';
import { type ImportedNode, joinNotes } from '../imported-tree';

/** An imported node, with the type that it has in our language. */
export interface Typed extends ImportedNode {
  readonly type?: TypeName;
  readonly children?: readonly Typed[];
}

const CONSTANTS: Readonly<Record<string, string>> = {
  AlwaysSuccess: 'true',
  AlwaysFailure: 'false',
};

/** What a `Plan` holds, as the action that it was exported from. Any other task is left for the checker to refuse. */
export function plannedAs(node: Typed): Typed {
  if (node.type !== 'task') return node;
  const { word, at } = node;
  const children = (node.children ?? []).map(plannedAs);
  const made = (name: string, type: TypeName, parts: readonly Typed[]): Typed => ({
    word: name,
    at,
    type,
    children: parts,
  });
  const joined = (name: string, type: TypeName, parts: readonly Typed[]): Typed =>
    parts.length === 1 ? required(parts[0]) : made(name, type, parts);
  const noted = (inner: Typed): Typed => ({ ...inner, note: joinNotes(node.note, inner.note) });
  const firstAction = children.findIndex(({ type }) => type !== 'condition');
  switch (word) {
    case 'off':
    case 'lock':
      return noted(made(word, children[0]?.type ?? 'action', children));
    case 'AlwaysSuccess':
    case 'AlwaysFailure':
      return noted(made(required(CONSTANTS[word]), 'condition', []));
    case 'Inverter':
      return noted(made('Not', 'condition', children));
    case 'IfThenElse':
      return noted(made(children.length === 2 ? 'When' : 'IfElse', 'action', children));
    case 'Fallback':
      return noted(
        firstAction < 0 ? joined('Or', 'condition', children) : made('Select', 'action', children),
      );
    case 'Sequence': {
      if (firstAction < 0) return noted(joined('And', 'condition', children));
      const [tests, steps] = [children.slice(0, firstAction), children.slice(firstAction)];
      const action = joined('Do', 'action', steps.length > 1 ? steps.map(withoutWait) : steps);
      if (tests.length === 0) return noted(action);
      return noted(made('When', 'action', [joined('And', 'condition', tests), action]));
    }
    default:
      return node;
  }
}

/** `Do` itself waits in place of a step that fails. */
function withoutWait(step: Typed): Typed {
  const [tried, wait, more] = step.children ?? [];
  return step.word === 'Select' && tried && wait?.word === 'Wait' && !more && !step.note
    ? tried
    : step;
}
