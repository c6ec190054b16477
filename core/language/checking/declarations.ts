import { didYouMean, listed, shortened } from '../../wording';
import type { Var } from '../program/program';
import { type DeclarationForm, numberProblem } from '../syntax/forms';
import { type Atom, looksNumeric, numberValue, type Syntax } from '../syntax/syntax';
import { ANY_TYPE, isValueType, type Slot, type TypeName, UNTYPED } from '../vocabulary/vocabulary';
import { checkNode } from './check';
import { type CheckContext, holeAt, type ParentSlot } from './context';
import type { SourceDeclaration } from './document';

const DEFINE_BODY: ParentSlot = { slot: { label: 'body', type: ANY_TYPE }, owner: 'define' };

export function checkDeclaration(form: DeclarationForm, context: CheckContext): SourceDeclaration {
  const { source, span, nameSpan, name } = form;
  const hidden = context.vocabulary.find(name);
  // In BehaviorTree.CPP, keys, trees and nodes may share a name.
  if (hidden && !context.vocabulary.models)
    context.problems.warning(source, nameSpan, `${name} hides the function ${hidden.name}.`);
  if (form.kind === 'param') return form;
  const site = { source, span, nameSpan, name };
  if (form.kind === 'var') {
    const first = firstValueOf(form.first, context);
    const isKey = first.type === UNTYPED && context.vocabulary.models !== undefined;
    return { ...site, kind: 'var', ...first, ...(isKey && { isKey }) };
  }

  // An argument is written out where it is named, so an untyped one could bring any value to any slot.
  const { types } = context.vocabulary;
  const given = new Map(
    form.arguments.map(({ name: { text }, type }): [string, Slot] => [
      text.toLowerCase(),
      { label: text, type: typeNamed(type, types, context) },
    ]),
  );
  const kept = given.size > 0 ? undefined : context.kept;
  const body = form.body
    ? checkNode(form.body, DEFINE_BODY, { ...context, arguments: given, kept })
    : holeAt({ start: span.end, end: span.end }, ANY_TYPE);
  // The slots are read only now, since the body decides which of them must be given a var.
  return { ...site, kind: 'define', body, ...(given.size > 0 && { slots: [...given.values()] }) };
}

function firstValueOf(
  first: Syntax | undefined,
  context: CheckContext,
): Pick<Var, 'type' | 'initial'> {
  const { source, problems, vocabulary } = context;
  const unknown = { type: ANY_TYPE, initial: undefined };
  if (!first) return unknown;
  if (first.kind === 'list') {
    const message =
      'A var starts at a number, a text, true or false. Give its type instead, such as number, to start it missing.';
    problems.error(source, first, message);
    return unknown;
  }
  if (first.kind === 'string') return { type: 'text', initial: first.text };
  const word = first.text.toLowerCase();
  if (word === 'true' || word === 'false') return { type: 'condition', initial: word === 'true' };
  if (looksNumeric(word)) {
    const value = numberValue(word) ?? NaN;
    if (!Number.isFinite(value)) problems.error(source, first, numberProblem(first.text));
    return { type: 'number', initial: Number.isFinite(value) ? value : 0 };
  }
  const types = [...vocabulary.types.filter(isValueType), UNTYPED];
  return { type: typeNamed(first, types, context), initial: undefined };
}

/** What other tools call our types. */
const OTHER_NAMES: Readonly<Record<string, TypeName>> = {
  bool: 'condition',
  boolean: 'condition',
  int: 'number',
  integer: 'number',
  float: 'number',
  double: 'number',
  duration: 'number',
  string: 'text',
  vector: 'position',
  any: UNTYPED,
};

function typeNamed(atom: Atom, types: readonly TypeName[], context: CheckContext): TypeName {
  const word = atom.text.toLowerCase();
  const found =
    types.find((type) => type === atom.text) ?? types.find((type) => type.toLowerCase() === word);
  if (found) return found;
  const meant = Object.hasOwn(OTHER_NAMES, word) ? OTHER_NAMES[word] : undefined;
  const advice = didYouMean(meant ?? word, types) ?? `Choose ${listed(types, 'or')}.`;
  const message = `"${shortened(atom.text)}" is not a type that fits here. ${advice}`;
  context.problems.error(context.source, atom, message);
  return ANY_TYPE;
}
