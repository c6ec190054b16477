import { baseName, shortened, withArticle } from '../../wording';
import type { SourceDeclaration, TreeDocument } from '../checking/document';
import { declarationNamed } from '../edits/declarations';
import { lineStart, snippetAt } from '../edits/lines';
import { declaredType } from '../program/program';
import type { Span } from '../syntax/diagnostics';
import { keywordOf } from '../syntax/syntax';
import { ANY_TYPE, type FunctionSpec, signatureOf, type Slot } from '../vocabulary/vocabulary';
import { cursorContextAt, functionNamed, slotIn } from './context';
import { keywordNamed } from './keywords';

/** Every part is plain text, and may hold whatever a user wrote. */
export interface Help {
  readonly span: Span;
  readonly code: string;
  /** Short phrases, such as "position" and "can be missing". */
  readonly facts: readonly string[];
  readonly prose: string;
}

const MOST_LINES_SHOWN = 12;
const MOST_CHARACTERS_SHOWN = 1000;

export function helpAt(document: TreeDocument, offset: number): Help | undefined {
  const { atom: span, levels, inComment } = cursorContextAt(document, offset);
  if (span?.kind !== 'word' || inComment) return undefined;
  const declaration = declarationNamed(document, span.text);
  if (declaration) return { span, ...declarationHelp(document, declaration) };
  const fn = document.vocabulary.find(span.text);
  if (fn) return { span, code: signatureOf(fn), facts: factsOf(fn), prose: fn.help };
  const keyword = keywordNamed(span.text);
  if (keyword) return { span, code: keyword.usage, facts: [], prose: keyword.help };
  const slot = span.text === '?' ? slotIn(document, levels) : undefined;
  if (!slot) return undefined;
  const wanted = slot.type === ANY_TYPE ? 'a node' : withArticle(slot.written ?? slot.type);
  return { span, code: '?', facts: ['hole'], prose: `Write ${wanted} here.` };
}

function factsOf({ type, canBeMissing, needsTeam }: FunctionSpec): string[] {
  return [type, ...(canBeMissing ? ['can be missing'] : []), ...(needsTeam ? ['for teams'] : [])];
}

function declarationHelp(
  document: TreeDocument,
  declaration: SourceDeclaration,
): Omit<Help, 'span'> {
  const { source, span, name } = declaration;
  const lines = shortened(snippetAt(source.text, span), MOST_CHARACTERS_SHOWN).split('\n');
  const shown =
    lines.length > MOST_LINES_SHOWN ? [...lines.slice(0, MOST_LINES_SHOWN), '  …'] : lines;
  const type = declaredType(declaration);
  const hidden = document.vocabulary.find(name);
  const facts = [
    type !== ANY_TYPE && type,
    hidden && `hides the function ${hidden.name}`,
    source !== document.source && `from ${baseName(source.file)}`,
  ].filter((fact) => typeof fact === 'string');
  const prose = shortened(commentOn(source.text, span), MOST_CHARACTERS_SHOWN);
  return { code: shown.join('\n'), facts, prose };
}

/** The comments directly above a form and beside its end. A used file has only its text to go by. */
function commentOn(text: string, { start, end }: Span): string {
  const above = text
    .slice(0, lineStart(text, start))
    .split(/\r\n?|\n/)
    .slice(0, -1);
  const block = above.slice(above.findLastIndex((line) => !/^\s*;/.test(line)) + 1);
  const beside = /^[ \t]*;.*/.exec(text.slice(end)) ?? [];
  return [...block, ...beside]
    .map((line) => line.replace(/^\s*;+/, '').trim())
    .filter((line) => line !== '')
    .join(' ');
}

export interface Signature {
  /** Where the call's bracket is. */
  readonly start: number;
  readonly label: string;
  /** Where each slot stands in the label. */
  readonly slots: readonly Span[];
  /** The slot that the cursor is in. Past the last, it is their number. */
  readonly active: number;
  readonly help: string;
}

/** How to write the innermost call or form among whose children the cursor is. */
export function signatureAt(document: TreeDocument, offset: number): Signature | undefined {
  const { levels, inComment } = cursorContextAt(document, offset);
  const level = levels.findLast(({ index }) => index > 0);
  if (!level || inComment) return undefined;
  const word = keywordOf(level.list);
  const fn = functionNamed(document, word);
  const keyword = keywordNamed(word);
  const [name, ...parts] = fn ? partsOf(fn) : (keyword?.usage.slice(1, -1).split(' ') ?? []);
  if (parts.length === 0) return undefined;

  let label = `(${name}`;
  const slots = parts.map((part) => {
    label += ` ${part}`;
    return { start: label.length - part.length, end: label.length };
  });
  const active = Math.min(level.index - 1, parts.length - (fn?.repeats ? 1 : 0));
  const help = (fn ?? keyword)?.help ?? '';
  return { start: level.list.start, label: `${label})`, slots, active, help };
}

function partsOf({ name, slots, repeats }: FunctionSpec): string[] {
  const part = ({ label, type, written }: Slot): string => written ?? `${label}:${type}`;
  const parts = slots.slice(0, repeats?.least).map(part);
  return [name, ...(repeats ? parts.with(-1, `${parts.at(-1)}…`) : parts)];
}
