import type { SourceDeclaration, TreeDocument } from '../checking/document';
import { argumentNamed } from '../edits/arguments';
import { type Callee, slotOfItem } from '../edits/call-syntax';
import { declarationNamed } from '../edits/declarations';
import { lineStart } from '../edits/lines';
import { outlineOf } from '../edits/outline';
import { declaredType } from '../program/program';
import { isFormKeyword } from '../syntax/forms';
import { type Atom, keywordOf, type List, looksNumeric, type Syntax } from '../syntax/syntax';
import {
  ANY_TYPE,
  type FunctionSpec,
  ROOT_SLOT,
  type Slot,
  type TypeName,
  UNTYPED,
} from '../vocabulary/vocabulary';

/** A list that holds the cursor. */
export interface Level {
  readonly list: List;
  /** The item that the cursor is in, or that typing there would make. Item 0 is the list's word. */
  readonly index: number;
}

/** Where an offset stands among the brackets. It needs no sound tree, so it suits half-typed text. */
export interface CursorContext {
  /** Outermost first. */
  readonly levels: readonly Level[];
  /** The word or string that the offset is in or next to. */
  readonly atom: Atom | undefined;
  readonly inComment: boolean;
}

const ANYTHING: Slot = { label: '', type: ANY_TYPE };

export function isClosed(text: string, list: List): boolean {
  return text[list.end - 1] === ')' && list.items.at(-1)?.end !== list.end;
}

/** As the reader would have it, an unclosed list goes on while lines are indented beyond it. */
function holds(text: string, list: List, offset: number): boolean {
  if (offset < list.end) return true;
  if (isClosed(text, list)) return false;
  const line = lineStart(text, offset);
  return line < list.end || offset - line > list.start - lineStart(text, list.start);
}

export function cursorContextAt(
  { source: { text }, syntax }: TreeDocument,
  offset: number,
): CursorContext {
  const inComment = syntax.comments.some(({ start, end }) => start < offset && offset <= end);
  const levels: Level[] = [];
  let list: List | undefined;
  for (;;) {
    const items: readonly Syntax[] = list?.items ?? syntax.forms;
    const last = items.findLastIndex(({ start, kind }) =>
      kind === 'list' ? start < offset : start <= offset,
    );
    const item = items[last];
    const inside = item?.kind === 'list' ? holds(text, item, offset) : item && offset <= item.end;
    if (list) levels.push({ list, index: inside ? last : last + 1 });
    if (!inside || item?.kind !== 'list') {
      return { levels, inComment, atom: inside && item?.kind !== 'list' ? item : undefined };
    }
    list = item;
  }
}

/** The function that a word means in this file, where a declaration may hide it. */
export function functionNamed(document: TreeDocument, word = ''): FunctionSpec | undefined {
  return declarationNamed(document, word) ? undefined : document.vocabulary.find(word);
}

/** The declaration that the cursor is in. */
export function declarationAround(
  document: TreeDocument,
  [form]: readonly Level[],
): SourceDeclaration | undefined {
  return document.declarations.find(
    ({ source, span }) => source === document.source && span.start === form?.list.start,
  );
}

/** What a list calls: a function, or a `define` that takes arguments. */
export function calleeOf(document: TreeDocument, list: List): Callee | undefined {
  const word = keywordOf(list) ?? '';
  const declaration = declarationNamed(document, word);
  if (!declaration) return document.vocabulary.find(word);
  const slots = declaration.kind === 'define' ? declaration.slots : undefined;
  return slots && { name: declaration.name, slots };
}

/** The type that a node's word gives it, if that is known. */
function typeOfItem(
  document: TreeDocument,
  item: Syntax | undefined,
  within: SourceDeclaration | undefined,
): TypeName | undefined {
  if (!item || item.kind === 'string') return item && 'text';
  const word = (item.kind === 'list' ? keywordOf(item) : item.text) ?? '';
  if (looksNumeric(word)) return 'number';
  const declaration = declarationNamed(document, word);
  const declared = declaration && declaredType(declaration);
  return argumentNamed(within, word)?.type ?? declared ?? document.vocabulary.find(word)?.type;
}

/** What the innermost level wants at the cursor, if a node can stand there. */
export function slotIn(document: TreeDocument, levels: readonly Level[]): Slot | undefined {
  let slot: Slot | undefined = ROOT_SLOT;
  for (const { list, index } of levels) {
    // A list's word says what the list is, so it must fit the slot that the list is in.
    if (index === 0) continue;
    const keyword = keywordOf(list);
    const callee = calleeOf(document, list);
    if (callee) {
      slot = slotOfItem(callee, list.items, index);
      if (!slot || !callee.generic) continue;
      // The first child of a Set or an Equal decides the type of the second.
      const first = index > 1 ? list.items[1] : undefined;
      const type = typeOfItem(document, first, declarationAround(document, levels));
      slot = { ...slot, type: type ?? UNTYPED };
    } else if (keyword === 'define') slot = index === 2 ? bodySlot(document, list) : undefined;
    else if (keyword === 'off' || keyword === 'lock') {
      if (index > 1) slot = undefined;
      else if (keyword === 'off' && slot?.type !== 'task')
        slot = slot?.type === ANY_TYPE ? ROOT_SLOT : { label: 'off', type: 'action' };
    } else slot = isFormKeyword(keyword) ? undefined : ANYTHING;
  }
  return slot;
}

function bodySlot(document: TreeDocument, form: List): Slot {
  const { defines } = outlineOf(document);
  return defines.find(({ within }) => within?.span.start === form.start)?.slot ?? ANYTHING;
}

/** Visits every list and atom of a file, in reading order. */
export function visitSyntax(items: readonly Syntax[], visit: (item: Syntax) => void): void {
  for (const item of items) {
    visit(item);
    if (item.kind === 'list') visitSyntax(item.items, visit);
  }
}
