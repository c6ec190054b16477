import { unlessRefused } from '../../../errors';
import { baseName } from '../../../wording';
import type { SourceDeclaration, TreeDocument } from '../../checking/document';
import type { Choice } from '../../edits/choices';
import { variablesOf } from '../../edits/variables';
import { TASKS } from '../../vocabulary/tasks';
import { isBehaviourType, type Slot } from '../../vocabulary/vocabulary';
import { CATEGORIES } from '../library';
import { functionOf } from '../models';
import { takesScript, wantedIn } from '../values';
import { projectOf } from './sites';
import { assertFreeId } from './trees';

/** The project's trees, and then the nodes. A condition or a script is no node here, but an attribute of one. */
export function choicesIn(document: TreeDocument, within?: SourceDeclaration): readonly Choice[] {
  const { trees, own, entries, hasMain } = projectOf(document);
  const uses = [...trees.values()]
    .filter((tree) => tree.id !== within?.name && !(hasMain && tree === entries[0]))
    .map(({ id, file }): Choice => {
      const from = file === own ? 'this file' : baseName(file.source.file);
      return {
        name: id,
        type: 'task',
        kind: 'define',
        help: `A SubTree that runs ${id}, of ${from}.`,
      };
    });
  const nodes = document.vocabulary.functions
    .filter((fn) => fn.role !== 'attachment' && fn !== TASKS.SubTree)
    .map((fn): Choice => {
      const { name, type, help, slots } = fn;
      return { name, type, kind: 'function', help, fn, slots };
    });
  return [...uses, ...nodes];
}

/** What a port's field offers: the values that its type has, and the keys in use. */
export function offersFor(document: TreeDocument, _within: unknown, slot: Slot): string[] {
  if (takesScript(slot)) return [];
  const values = slot.options ?? (slot.type === 'condition' ? ['true', 'false'] : []);
  const keys = variablesOf(document).map(({ name }) => (slot.written ? name : `{${name}}`));
  return [...values, ...keys];
}

export function choicesFor(
  document: TreeDocument,
  within: SourceDeclaration | undefined,
  slot: Slot,
): readonly Choice[] {
  if (isBehaviourType(slot.type)) return choicesIn(document, within);
  return offersFor(document, within, slot).map((name) => ({
    name,
    type: slot.type,
    ...(slot.written || name.startsWith('{')
      ? { kind: 'var', help: 'A key of the blackboard.' }
      : { kind: 'literal', help: '' }),
  }));
}

/** A port takes what is typed as it is. In a node's slot, a new name makes a new type of node. */
export function typedValues(
  document: TreeDocument,
  slot: Slot,
  text: string,
): { first: Choice[]; last: Choice[] } {
  const name = text.trim();
  if (name === '') return { first: [], last: [] };
  if (!isBehaviourType(slot.type)) {
    const isTyped = slot.type === 'number' || slot.type === 'condition' || slot.options;
    const wanted = slot.written
      ? 'The name of a key.'
      : `Write ${isTyped ? wantedIn(slot) : 'a value'}, or a {key}.`;
    const help = takesScript(slot) ? 'A script.' : wanted;
    return { first: [{ name, type: slot.type, kind: 'literal', help }], last: [] };
  }
  if (!unlessRefused(() => (assertFreeId(projectOf(document), name), true)))
    return { first: [], last: [] };
  const last = CATEGORIES.map((category): Choice => {
    const fn = functionOf({ id: name, category, ports: [] });
    const help = `A new ${category.toLowerCase()}, which your program must register.`;
    return {
      name,
      type: fn.type,
      kind: 'function',
      help,
      fn,
      slots: fn.slots,
      novelty: `new ${category.toLowerCase()}`,
    };
  });
  return { first: [], last };
}
