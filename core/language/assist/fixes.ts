import type { TreeDocument } from '../checking/document';
import { counterpartOf, suggestionText } from '../checking/suggestions';
import { blankFor } from '../edits/choices';
import { declarationNamed, declare } from '../edits/declarations';
import { lineBreakOf, lineEnd, placed, snippetAt } from '../edits/lines';
import { outlineOf, type Site, typeOf } from '../edits/outline';
import { type Change, deletion, insertion, type TextEdit } from '../edits/text-edit';
import type { Diagnostic, Fault, Span, Suggestion } from '../syntax/diagnostics';
import { nameProblem } from '../syntax/forms';
import { decimalValue } from '../syntax/syntax';
import { type Builtin, builtinOf } from '../vocabulary/builtins';
import type { TaskName } from '../vocabulary/tasks';
import {
  ANY_TYPE,
  fits,
  isBehaviourType,
  isValueType,
  type Slot,
  type TypeName,
} from '../vocabulary/vocabulary';
import { cursorContextAt, functionNamed } from './context';

export interface Fix {
  readonly title: string;
  readonly change: Change;
}

/** Ways to mend one of a document's own problems, the likeliest first. */
export function fixesFor(document: TreeDocument, problem: Diagnostic): Fix[] {
  if (problem.source !== document.source || problem.severity !== 'error') return [];
  const { text } = document.source;
  // A stray mark or number is reported as whatever it breaks, so these go by the text alone.
  const lexical = [...commentFixes(text, problem), ...numberFixes(text, problem)];
  if (lexical.length > 0) return lexical;
  if (/^\(\s*\)$/.test(text.slice(problem.start, problem.end))) {
    return [{ title: 'Change to a hole', change: [placed(text, problem, '?')] }];
  }
  return problem.fault ? faultFixes(document, problem, problem.fault) : [];
}

function faultFixes(document: TreeDocument, span: Span, fault: Fault): Fix[] {
  switch (fault.kind) {
    case 'unclosed': {
      const change = [insertion(fault.at, fault.closer)];
      return [{ title: `Add the missing ${fault.closer === ')' ? '")"' : 'quote'}`, change }];
    }
    case 'surplus':
      return [{ title: 'Remove this ")"', change: [deletion(span)] }];
    case 'unread':
      return [];
    case 'unknown':
      return [
        ...(fault.suggestion ? suggested(document, span, fault.slot, fault.suggestion) : []),
        ...declarationFixes(document, span, fault.slot),
      ];
    case 'mistaken':
      return [changeTo(fault.word, fault.meant)];
    case 'incomplete':
      return [addHoles(document, span, fault.call, fault.missing)];
    default:
      return fault.found === 'task'
        ? misplacedTaskFixes(document, outlineOf(document).around(span.start))
        : wrappingFixes(document, fault.node, fault.found, fault.slot);
  }
}

function wrappingFixes(document: TreeDocument, node: Span, found: TypeName, wanted: Slot): Fix[] {
  const suits = (type: TypeName): boolean =>
    type === wanted.type || (wanted.type === 'task' && isBehaviourType(type));
  return document.vocabulary.functions
    .filter(({ type, slots: [slot, second] }) => {
      return suits(type) && slot?.type === found && !slot.written && !second;
    })
    .filter(({ name }) => functionNamed(document, name))
    .map(({ name }) => ({
      title: `Wrap in ${name}`,
      change: [insertion(node.start, `(${name} `), insertion(node.end, ')')],
    }));
}

/** The task that is nearest in meaning to each node that holds actions. */
const AS_TASK: Partial<Record<Builtin, TaskName>> = {
  Select: 'Fallback',
  Do: 'Sequence',
  When: 'Sequence',
  IfElse: 'IfThenElse',
};

/** A task in the slot of an action or a condition: either it gives way, or the nodes above it do. */
function misplacedTaskFixes(document: TreeDocument, site: Site | undefined): Fix[] {
  if (!site) return [];
  const { node, slot, children } = site;
  const types = children.map(typeOf);
  const counterpart =
    node.kind === 'call' &&
    !types.includes('task') &&
    counterpartOf(node.fn.name, {
      type: slot.type,
      children: children.length,
      startsWithCondition: types[0] === 'condition',
    });
  const fn = counterpart ? functionNamed(document, counterpart.name) : undefined;
  const own = fn?.type === slot.type ? [changeTo(node.head, fn.name)] : [];

  const change: TextEdit[] = [];
  for (let at = site; at.slot.type === 'action' && at.parent; at = at.parent) {
    const holder = at.parent.node;
    const builtin = holder.kind === 'call' ? builtinOf(holder.fn) : undefined;
    const text = builtin && AS_TASK[builtin];
    if (!text || functionNamed(document, text)?.role !== 'control') return own;
    change.push({ start: holder.head.start, end: holder.head.end, text });
  }
  return change.length > 0
    ? [...own, { title: 'Turn the nodes above it into tasks', change }]
    : own;
}

function changeTo({ start, end }: Span, text: string): Fix {
  return { title: `Change to ${text}`, change: [{ start, end, text }] };
}

function suggested(document: TreeDocument, span: Span, slot: Slot, suggestion: Suggestion): Fix[] {
  const { name, swapped, negated } = suggestion;
  const declared = declarationNamed(document, name);
  if (slot.written && declared?.kind !== slot.written) return [];
  // A declaration that hides a function does not mean what that does.
  if (declared && document.vocabulary.find(name)) return [];
  const renaming = changeTo(span, name);
  if (!swapped && !negated) return [renaming];

  const { text } = document.source;
  const level = cursorContextAt(document, span.start).levels.at(-1);
  const [, a, b, excess] = level?.index === 0 ? level.list.items : [];
  if (!level || !a || !b || (swapped && excess)) return [];
  const exchange = [placed(text, a, snippetAt(text, b)), placed(text, b, snippetAt(text, a))];
  const negation = [insertion(level.list.start, '(Not '), insertion(level.list.end, ')')];
  return [
    {
      title: `Change to ${suggestionText(suggestion)}`,
      change: [...renaming.change, ...(swapped ? exchange : []), ...(negated ? negation : [])],
    },
  ];
}

function addHoles(document: TreeDocument, head: Span, call: Span, missing: readonly Slot[]): Fix {
  const title = missing.length === 1 ? 'Add a hole for its child' : 'Add holes for its children';
  const holes = missing.map((slot) => ` ${blankFor(document, slot)}`).join('');
  if (call.start === head.start) {
    return { title, change: [insertion(call.start, '('), insertion(call.end, `${holes})`)] };
  }
  const last = cursorContextAt(document, head.start).levels.at(-1)?.list.items.at(-1) ?? head;
  return { title, change: [insertion(last.end, holes)] };
}

function declarationFixes(document: TreeDocument, span: Span, slot: Slot): Fix[] {
  const name = document.source.text.slice(span.start, span.end);
  const level = cursorContextAt(document, span.start).levels.at(-1);
  const hasChildren = level?.index === 0 && level.list.items.length > 1;
  if (hasChildren || nameProblem(name) || slot.written === 'salt') return [];
  const isNumber = fits('number', slot.type);
  const type = slot.written ? typeSetIn(document, span) : slot.type;
  const isHeld = type !== ANY_TYPE && isValueType(type);
  const forms = [
    {
      kind: 'param',
      rest: slot.unit === 'seconds' ? '2s 0s 10s' : '5 0 10',
      suits: isNumber && !slot.written,
    },
    { kind: 'var', rest: type === 'number' || !isHeld ? '0' : type, suits: isNumber || isHeld },
    { kind: 'define', rest: '?', suits: !slot.written },
  ];
  return forms
    .filter(({ suits }) => suits)
    .map(({ kind, rest }) => ({
      title: `Declare ${name} as a ${kind}`,
      change: [declare(document, `(${kind} ${name} ${rest})`)],
    }));
}

/** The type of the var that a slot asks for, which in a `Set` is that of its value. */
function typeSetIn(document: TreeDocument, { start }: Span): TypeName {
  const site = outlineOf(document).around(start);
  const parent = site?.parent;
  const isGeneric = parent?.node.kind === 'call' && parent.node.fn.generic;
  return (isGeneric ? parent.children[1]?.outer.type : site?.slot.type) ?? 'number';
}

function numberFixes(text: string, span: Span): Fix[] {
  const written = text.slice(span.start, span.end);
  const signed = written.replace('−', '-');
  const grouped = /^[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?$/.test(signed);
  return [...(grouped ? [signed.replaceAll(',', '')] : []), signed.replace(',', '.')]
    .filter((number) => number !== written && decimalValue(number) !== undefined)
    .map((number) => changeTo(span, number));
}

function commentFixes(text: string, { start }: Span): Fix[] {
  const title = 'Start the comment with ";"';
  const rest = text.slice(start);
  const block = /^\/\*+(.*?)\*+\/[ \t]*/s.exec(rest);
  if (!block) {
    const mark = /^(?:#+|\/\/+|\/\*+|--+)/.exec(rest)?.[0];
    return mark ? [{ title, change: [{ start, end: start + mark.length, text: ';' }] }] : [];
  }
  const end = start + block[0].length;
  const comment = `;${block[1]?.trimEnd().replaceAll(/(\r\n?|\n)([ \t]*)(?:\*(?=\s))?/g, '$1$2;')}`;
  // Whatever follows a block comment on its line must not become part of it.
  const isLast = lineEnd(text, end) === end;
  return [
    { title, change: [{ start, end, text: isLast ? comment : comment + lineBreakOf(text) }] },
  ];
}
