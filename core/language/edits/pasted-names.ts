import { inDependencyOrder } from '../checking/dependencies';
import type { TreeDocument } from '../program/document';
import type { Node } from '../program/node';
import type { Declaration } from '../program/program';
import type { Problems } from '../syntax/diagnostics';
import type { DeclarationForm } from '../syntax/forms';
import { labelOf } from '../syntax/print';
import { decimalValue, type Syntax } from '../syntax/syntax';

/** What a pasted declaration is called in the file. */
export interface Binding {
  readonly name: string;
  /** Otherwise the file already declares just the same. */
  readonly isNew: boolean;
}

type Bindings = ReadonlyMap<string, Binding>;

/**
 * Binds each pasted declaration, by its name in lower case, to the first of `name`, `name_2`… that
 * the file either lacks or declares with the same meaning, down to every name within it.
 */
export function bindNames(
  document: TreeDocument,
  pasted: readonly DeclarationForm[],
  problems: Problems,
): Bindings {
  const scope = new Map(pasted.map((form) => [form.name.toLowerCase(), form]));
  const declared = new Map(document.declarations.map((each) => [each.name.toLowerCase(), each]));
  const bindings = new Map<string, Binding>();
  const bind = (form: DeclarationForm): Binding => {
    for (let tries = 1; ; tries++) {
      const name = tries === 1 ? form.name : `${form.name}_${tries}`;
      // Two pasted names must stay two, even where their declarations are alike.
      if (tries > 1 && scope.has(name.toLowerCase())) continue;
      const rival = declared.get(name.toLowerCase());
      if (rival && meansTheSame(form, rival, bindings)) return { name: rival.name, isNew: false };
      // A name that hid a function would change what the rest of the file means.
      if (!rival && !document.vocabulary.find(name)) return { name, isNew: true };
    }
  };
  for (const form of inDependencyOrder(scope, problems))
    bindings.set(form.name.toLowerCase(), bind(form));
  return bindings;
}

function meansTheSame(form: DeclarationForm, rival: Declaration, bindings: Bindings): boolean {
  if (form.kind === 'var') return rival.kind === 'var' && rival.initial === form.initial;
  if (form.kind === 'define')
    return rival.kind === 'define' && !!form.body && spells(form.body, rival.body, bindings);
  return (
    rival.kind === 'param' &&
    rival.value === form.value &&
    rival.least === form.least &&
    rival.greatest === form.greatest
  );
}

function spells(syntax: Syntax, node: Node, bindings: Bindings): boolean {
  const [head, ...rest] = syntax.kind === 'list' ? syntax.items : [syntax];
  if (head?.kind !== 'word' || rest.length !== node.children.length) return false;
  const word = head.text.toLowerCase();
  const bound = bindings.get(word);
  const isSameWord =
    node.kind === 'reference'
      ? bound?.name === node.name
      : !bound && String(decimalValue(word) ?? word) === labelOf(node).toLowerCase();
  if (!isSameWord) return false;
  for (const [index, child] of node.children.entries()) {
    const item = rest[index];
    if (!item || !spells(item, child, bindings)) return false;
  }
  return true;
}
