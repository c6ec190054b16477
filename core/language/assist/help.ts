import { baseName, counted, listed, shortened, withArticle } from '../../wording';
import type { SourceDeclaration, TreeDocument } from '../checking/document';
import { argumentNamed } from '../edits/arguments';
import { type Callee, portCalled, slotOfItem } from '../edits/call-syntax';
import { declarationNamed } from '../edits/declarations';
import { lineStart, snippetAt } from '../edits/lines';
import { nounFor } from '../edits/typed-values';
import { literalOf } from '../program/node';
import { labelIn } from '../program/print';
import { declaredType } from '../program/program';
import type { Span } from '../syntax/diagnostics';
import { durationValue, keywordOf } from '../syntax/syntax';
import { portWord } from '../vocabulary/variants';
import {
  ANY_TYPE,
  type FunctionSpec,
  type Port,
  signatureOf,
  UNTYPED,
  type Slot,
} from '../vocabulary/vocabulary';
import { calleeOf, cursorContextAt, declarationAround, slotIn } from './context';
import { keywordNamed } from './keywords';
import { nameAt } from './names';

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
  const { atom, levels, inComment } = cursorContextAt(document, offset);
  const span = nameAt(document, offset) ?? atom;
  if (span?.kind !== 'word' || inComment) return undefined;
  const within = declarationAround(document, levels);
  const argument = argumentNamed(within, span.text);
  if (argument) {
    const code = `(${argument.label} ${argument.type})`;
    return { span, code, facts: [argument.type], prose: `An argument of ${within?.name}.` };
  }
  const list = levels.at(-1)?.list;
  const callee = list && span.text.startsWith(':') ? calleeOf(document, list) : undefined;
  const port = callee && portCalled(callee, span.text);
  if (port) {
    const code = `${portWord(port)} ${port.written ?? port.unit ?? port.type}`;
    return { span, code, facts: [port.type], prose: portHelp(callee, port) };
  }
  const seconds = durationValue(span.text);
  if (seconds !== undefined) {
    const turns = Number(((seconds * 1000) / document.vocabulary.turnMs).toPrecision(6));
    const prose = `${counted(seconds, 'second')}, which is ${counted(turns, 'turn')} here.`;
    return { span, code: span.text, facts: ['time'], prose };
  }
  const declaration = declarationNamed(document, span.text);
  if (declaration) return { span, ...declarationHelp(document, declaration) };
  if ('isKey' in span) return undefined;
  const fn = document.vocabulary.find(span.text);
  if (fn) return { span, code: signatureOf(fn), facts: factsOf(fn), prose: fn.help };
  const keyword = keywordNamed(span.text);
  if (keyword) return { span, code: keyword.usage, facts: [], prose: keyword.help };
  const slot = span.text === '?' ? slotIn(document, levels) : undefined;
  if (!slot) return undefined;
  return { span, code: '?', facts: ['hole'], prose: `Write ${withArticle(nounFor(slot))} here.` };
}

export function portHelp({ name }: Callee, port: Port): string {
  const options = port.options ? ` It takes ${listed(port.options, 'or')}.` : '';
  const fallback =
    port.default === undefined
      ? ''
      : ` By default it is ${labelIn(literalOf(port.default), port)}.`;
  return `A port of ${name}.${options}${fallback}`;
}

function factsOf({ type, role, canBeMissing, needsTeam, aliases = [] }: FunctionSpec): string[] {
  return [
    type,
    role,
    canBeMissing && 'can be missing',
    needsTeam && 'for teams',
    aliases.length > 0 && `elsewhere ${listed(aliases, 'or')}`,
  ].filter((fact) => typeof fact === 'string');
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
  const [form] = levels;
  // The lists in a define's heading call nothing.
  const isHeading = form?.index === 1 && keywordOf(form.list) === 'define';
  const level = isHeading ? form : levels.findLast(({ index }) => index > 0);
  if (!level || inComment) return undefined;
  const { list, index } = level;
  const callee = calleeOf(document, list);
  const keyword = keywordNamed(keywordOf(list));
  const [word, ...words] = keyword?.usage.slice(1, -1).split(' ') ?? [];
  const parts = callee ? partsOf(callee) : words.map((text) => ({ text, slot: undefined }));
  if (parts.length === 0) return undefined;

  let label = `(${callee?.name ?? word}`;
  const slots = parts.map(({ text }) => {
    label += ` ${text}`;
    return { start: label.length - text.length, end: label.length };
  });
  const item = list.items[index];
  const isPort = item?.kind === 'word' && item.text.startsWith(':');
  const wanted = callee && slotOfItem(callee, list.items, isPort ? index + 1 : index);
  const isWanted = ({ slot }: { slot?: Slot }): boolean => slot?.label === wanted?.label;
  // Slots can share a label, as a list's do, so the very slot comes first.
  const exact = parts.findIndex(({ slot }) => slot === wanted);
  const place = callee ? (exact < 0 ? parts.findLastIndex(isWanted) : exact) : index - 1;
  const active = place < 0 ? parts.length : Math.min(place, parts.length);
  const help = (callee ?? keyword)?.help ?? '';
  return { start: list.start, label: `${label})`, slots, active, help };
}

/** A call's slots in the order in which they are written, with its ports before its tasks. */
function partsOf({ slots, repeats, ports = [], generic }: Callee): { text: string; slot?: Slot }[] {
  const shown = repeats?.most ? slots : slots.slice(0, repeats?.least);
  const parts = shown.map((slot, index) => {
    const text = slot.written ?? `${slot.label}:${slot.unit ?? (generic ? UNTYPED : slot.type)}`;
    if (repeats?.most) return { text: index < repeats.least ? text : `[${text}]`, slot };
    return { text: repeats && index === shown.length - 1 ? `${text}…` : text, slot };
  });
  const named = ports.map((slot) => ({
    text: `[${portWord(slot)} ${slot.written ?? slot.unit ?? slot.type}]`,
    slot,
  }));
  const firstTask = slots.findIndex(({ type }) => type === 'task');
  return parts.toSpliced(firstTask < 0 ? parts.length : firstTask, 0, ...named);
}
