import type { TreeDocument } from '../checking/document';
import { printDeclaration } from '../program/print';
import { declaredType } from '../program/program';
import { fitsSlot, type FunctionSpec, type Slot, type TypeName } from '../vocabulary/vocabulary';
import { INDENT, indented } from './lines';
import { notesOf, proseOf } from './notes';
import { freshSalt } from './salts';

/** Something that can be put in a slot. */
export interface Choice {
  readonly name: string;
  readonly type: TypeName;
  readonly kind: 'function' | 'literal' | 'define' | 'param' | 'var';
  readonly help: string;
  readonly fn?: FunctionSpec;
}

const TRUTH_VALUES: readonly Choice[] = [
  { name: 'true', type: 'condition', kind: 'literal', help: 'Always true.' },
  { name: 'false', type: 'condition', kind: 'literal', help: 'Always false.' },
];

export function numberChoice(written: string): Choice {
  return { name: written, type: 'number', kind: 'literal', help: 'A number.' };
}

/** The file's declarations, then the functions that they do not hide. */
export function choicesIn(document: TreeDocument): Choice[] {
  const notes = notesOf(document);
  const declared = document.declarations.map((declaration): Choice => {
    const { name, kind, source, span } = declaration;
    const comment = source === document.source ? proseOf(notes.aboveForm(span.start)) : '';
    const type = declaredType(declaration);
    return { name, type, kind, help: comment || printDeclaration(declaration) };
  });
  const taken = new Set(declared.map(({ name }) => name.toLowerCase()));
  const functions = document.vocabulary.functions
    .filter(({ name }) => !taken.has(name.toLowerCase()))
    .map((fn): Choice => ({ name: fn.name, type: fn.type, kind: 'function', help: fn.help, fn }));
  return [...declared, ...functions, ...TRUTH_VALUES];
}

export function choiceFits(choice: Choice, slot: Slot): boolean {
  if (slot.written === 'var') return choice.kind === 'var';
  if (slot.written === 'salt') return choice.kind === 'literal' && /^[+-]?\d+$/.test(choice.name);
  return fitsSlot(choice.type, slot);
}

/** What a slot holds before the designer fills it. */
export function blankFor(document: TreeDocument, slot: Slot): string {
  return slot.written === 'salt' ? String(freshSalt(document)) : '?';
}

/** Writes a call, with a line for each of its actions if it has several or any needs lines. */
export function callSnippet(fn: FunctionSpec, children: readonly string[]): string {
  if (children.length === 0) return fn.name;
  const isAction = (index: number): boolean => (fn.slots[index] ?? fn.slots[0])?.type === 'action';
  const tall =
    children.filter((_, index) => isAction(index)).length > 1 ||
    children.some((child, index) => isAction(index) && child.includes('\n'));
  const parts = children.map((child, index) =>
    (tall && isAction(index)) || child.startsWith(';')
      ? indented(`\n${child}`, INDENT)
      : ` ${child}`,
  );
  return `(${fn.name}${parts.join('')})`;
}

/** A new node, with a hole in each of its slots. */
export function snippetFor(document: TreeDocument, { name, fn }: Choice): string {
  if (!fn) return name;
  return callSnippet(
    fn,
    fn.slots.map((slot) => blankFor(document, slot)),
  );
}
