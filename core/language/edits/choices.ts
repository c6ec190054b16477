import { getOrInsert } from '../../collections';
import type { SourceDeclaration, TreeDocument } from '../checking/document';
import { printDeclaration } from '../program/print';
import { declaredType } from '../program/program';
import { portWord } from '../vocabulary/variants';
import {
  fits,
  fitsSlot,
  type FunctionSpec,
  isBehaviourType,
  type Slot,
  type TypeName,
} from '../vocabulary/vocabulary';
import type { Callee } from './call-syntax';
import { INDENT, indented } from './lines';
import { notesOf, proseOf } from './notes';
import { freshSalt } from './salts';

/** Something that can be put in a slot. */
export interface Choice {
  readonly name: string;
  readonly type: TypeName;
  readonly kind: 'function' | 'literal' | 'define' | 'param' | 'var' | 'argument';
  readonly help: string;
  readonly fn?: FunctionSpec;
  /** Of a function, or of a `define` that takes arguments. */
  readonly slots?: readonly Slot[];
  /** The form that declares it, for a `var` that the file does not have yet. */
  readonly declaration?: string;
  /** Such as "new action", for anything else that choosing it would bring into being. */
  readonly novelty?: string;
}

/** Tells the choices of a list apart. New vars of one name differ only in their type, and in XML a tree and a leaf may have one name. */
export function keyOfChoice({ kind, name, declaration, novelty = '' }: Choice): string {
  return declaration ?? `${kind} ${name}${novelty}`;
}

const TRUTH_VALUES: readonly Choice[] = [
  { name: 'true', type: 'condition', kind: 'literal', help: 'Always true.' },
  { name: 'false', type: 'condition', kind: 'literal', help: 'Always false.' },
];

const known = new WeakMap<TreeDocument, Choice[]>();

/** The arguments of the `define` that the slot is in, then the declarations, then the functions. */
export function choicesIn(document: TreeDocument, within?: SourceDeclaration): readonly Choice[] {
  const everywhere = getOrInsert(known, document, choicesOfFile);
  if (within?.kind !== 'define') return everywhere;
  const given = (within.slots ?? []).map(({ label: name, type }): Choice => {
    return { name, type, kind: 'argument', help: `An argument of ${within.name}.` };
  });
  // A define may not depend on itself.
  return unhidden([...given, ...everywhere.filter(({ name }) => name !== within.name)]);
}

/** An earlier name hides a later one. */
function unhidden(choices: readonly Choice[]): Choice[] {
  const taken = new Set<string>();
  return choices.filter(
    ({ name }) => !taken.has(name.toLowerCase()) && taken.add(name.toLowerCase()),
  );
}

function choicesOfFile(document: TreeDocument): Choice[] {
  const notes = notesOf(document);
  const declared = document.declarations.map((declaration): Choice => {
    const { name, kind, source, span } = declaration;
    const comment = source === document.source ? proseOf(notes.aboveForm(span.start)) : '';
    const type = declaredType(declaration);
    const slots = declaration.kind === 'define' ? declaration.slots : undefined;
    return { name, type, kind, slots, help: comment || printDeclaration(declaration) };
  });
  const functions = document.vocabulary.functions.map((fn): Choice => {
    const { name, type, help, slots } = fn;
    return { name, type, kind: 'function', help, fn, slots };
  });
  return unhidden([...declared, ...functions, ...TRUTH_VALUES]);
}

export function choiceFits(choice: Choice, slot: Slot): boolean {
  if (slot.options && choice.kind === 'literal')
    return slot.options.includes(choice.name.slice(1, -1));
  if (slot.written === 'var')
    return (choice.kind === 'var' || choice.kind === 'argument') && fits(choice.type, slot.type);
  if (slot.written === 'salt') return choice.kind === 'literal' && /^[+-]?\d+$/.test(choice.name);
  return fitsSlot(choice.type, slot);
}

/** What a slot holds before the designer fills it. */
export function blankFor(document: TreeDocument, slot: Slot): string {
  return slot.written === 'salt' ? String(freshSalt(document)) : '?';
}

/** Whether a slot holds a case of a `Switch`, which reads best on one line with its task. */
export function isCase(slot: Slot | undefined): boolean {
  return slot !== undefined && !isBehaviourType(slot.type) && /^case_\d$/.test(slot.label);
}

/** Writes a call, with a line for each of its branches if it has several or any needs lines. */
export function callSnippet({ name, slots }: Callee, children: readonly string[]): string {
  if (children.length === 0) return name;
  const slotOf = (index: number): Slot | undefined => slots[index] ?? slots.at(-1);
  const isBranch = (index: number): boolean => isBehaviourType(slotOf(index)?.type ?? '');
  const tall =
    children.filter((_, index) => isBranch(index)).length > 1 ||
    children.some((child, index) => isBranch(index) && child.includes('\n'));
  const parts = children.map((child, index) => {
    const slot = slotOf(index);
    const followsCase = isCase(slots[index - 1]);
    const startsLine = tall && (isCase(slot) || (isBranch(index) && !followsCase));
    const word = slot?.named ? ` ${portWord(slot)}` : '';
    if (startsLine || child.startsWith(';')) return word + indented(`\n${child}`, INDENT);
    return `${word} ${followsCase ? indented(child, INDENT) : child}`;
  });
  return `(${name}${parts.join('')})`;
}

/** A new node, with a hole in each of its slots. */
export function snippetFor(document: TreeDocument, { name, slots = [] }: Choice): string {
  return callSnippet(
    { name, slots },
    slots.map((slot) => blankFor(document, slot)),
  );
}
