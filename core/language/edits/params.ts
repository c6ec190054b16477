import { InputError, required } from '../../errors';
import type { SourceDeclaration, TreeDocument } from '../checking/document';
import { printDeclaration } from '../program/print';
import type { Param } from '../program/program';
import type { Span } from '../syntax/diagnostics';
import { numberProblem } from '../syntax/forms';
import { numberValue } from '../syntax/syntax';
import { itemsOf } from './call-syntax';
import { declarationNamed, declare, setParam } from './declarations';
import { overridingForm } from './param-text';
import type { Change } from './text-edit';

/**
 * Gives `param`s new values in one change. Those from used files are overridden here, in one block.
 * It refuses values that the document, as it now is, has no place for.
 */
export function setParams(
  document: TreeDocument,
  values: readonly Pick<Param, 'name' | 'value'>[],
): Change {
  const changed = values.flatMap(({ name, value }) => {
    const param = declarationNamed(document, name);
    if (param?.kind !== 'param') {
      throw new InputError(`${document.source.file} has no param called ${name}.`);
    }
    if (value < param.least || value > param.greatest) {
      throw new InputError(
        `${name} cannot be ${value}, outside its bounds of ${param.least} to ${param.greatest}.`,
      );
    }
    return value === param.value ? [] : [{ ...param, value }];
  });
  const own = changed.filter(({ source }) => source === document.source);
  const overrides = changed
    .filter((param) => !own.includes(param))
    .map((param) => overridingForm(param, param.value));
  return [
    ...own.flatMap(({ name, value }) => setParam(document, name, value)),
    ...(overrides.length > 0 ? [declare(document, overrides.join('\n'))] : []),
  ];
}

export type SourceParam = Extract<SourceDeclaration, { kind: 'param' }>;

/** The numbers of a `param`, in the order in which they are written. */
export const PARAM_PARTS = ['value', 'least', 'greatest'] as const;

type ParamPart = (typeof PARAM_PARTS)[number];

function wordOf(document: TreeDocument, param: SourceParam, part: ParamPart): Span | undefined {
  if (param.source !== document.source) return undefined;
  return required(itemsOf(document, param.span)[2 + PARAM_PARTS.indexOf(part)], `a ${part}`);
}

/** One of a `param`'s numbers, with its unit if this file gives it one. */
export function paramText(document: TreeDocument, param: SourceParam, part: ParamPart): string {
  const word = wordOf(document, param, part);
  return word ? document.source.text.slice(word.start, word.end) : String(param[part]);
}

/** Writes one of a `param`'s numbers as it was typed. One from a used file is overridden here. */
export function writeParam(
  document: TreeDocument,
  param: SourceParam,
  part: ParamPart,
  typed: string,
): Change {
  const text = typed.trim();
  const value = numberValue(text) ?? NaN;
  if (!Number.isFinite(value)) throw new InputError(numberProblem(text));
  const word = wordOf(document, param, part);
  if (word) return [{ start: word.start, end: word.end, text }];
  return [declare(document, printDeclaration({ ...param, [part]: value }))];
}
