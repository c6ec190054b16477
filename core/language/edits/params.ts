import { InputError, required } from '../../errors';
import type { SourceDeclaration, TreeDocument } from '../checking/document';
import type { Param } from '../program/program';
import { numberProblem } from '../syntax/forms';
import { decimalValue, isTimeWord, numberValue } from '../syntax/syntax';
import { overwrite } from './branch';
import { itemsOf } from './call-syntax';
import { assertFreeName, declarationNamed, declare, setParam } from './declarations';
import { keepingComments } from './kept-comments';
import { type Site, writtenLabel } from './outline';
import { numberLike, overridingForm, paramWords } from './param-text';
import type { Change } from './text-edit';
import { bareTimesIn } from './times';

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

export type ParamPart = (typeof PARAM_PARTS)[number];

/** One of a `param`'s numbers, with its unit if it has one. */
export function paramText(param: SourceParam, part: ParamPart): string {
  return paramWords(param)[PARAM_PARTS.indexOf(part)] ?? String(param[part]);
}

/** What was typed for a number. In place of a time, one with no unit counts seconds. */
function numberWord(typed: string, isTime: boolean): string {
  const text = typed.trim();
  if (!Number.isFinite(numberValue(text))) throw new InputError(numberProblem(text));
  return isTime && decimalValue(text) !== undefined ? `${text}s` : text;
}

/** Writes one of a `param`'s numbers as it was typed. One from a used file is overridden here. */
export function writeParam(
  document: TreeDocument,
  param: SourceParam,
  part: ParamPart,
  typed: string,
): Change {
  const text = numberWord(typed, isTimeWord(paramText(param, part)));
  const place = PARAM_PARTS.indexOf(part);
  if (param.source !== document.source) {
    const words = paramWords(param).with(place, text);
    return [declare(document, `(param ${param.name} ${words.join(' ')})`)];
  }
  const { start, end } = required(itemsOf(document, param.span)[2 + place], `a ${part}`);
  return [{ start, end, text }];
}

/** As they are typed. */
export interface Bounds {
  readonly least: string;
  readonly greatest: string;
}

/** A written number, with a unit if it is a time. */
export function numberAt(document: TreeDocument, site: Site): string {
  const { node } = site;
  if (node.kind !== 'literal' || node.type !== 'number' || site.slot.written)
    throw new InputError('Only a written number can become a param.');
  return bareTimesIn(document).has(node.head.start) ? `${node.value}s` : writtenLabel(site);
}

/** Bounds with a written number well inside them. A time or a count stays above 0, which often means no limit or never. */
export function boundsAround(document: TreeDocument, site: Site): Bounds {
  const written = numberAt(document, site);
  const value = required(numberValue(written));
  const isTime = isTimeWord(written);
  const reach = Number((2 * Math.abs(value) || 10).toPrecision(1));
  const floor = site.slot.unit === 'count' && value >= 1 ? 1 : 0;
  const [least, greatest] =
    isTime && value > 0 ? [value / 4, value * 2] : [value < 0 ? -reach : floor, reach];
  return { least: numberLike(written, least), greatest: numberLike(written, greatest) };
}

/** Turns a written number into a `param` of that value. */
export function toParam(document: TreeDocument, site: Site, name: string, bounds: Bounds): Change {
  const value = numberAt(document, site);
  assertFreeName(document, name);
  const isTime = isTimeWord(value);
  const [least, greatest] = [bounds.least, bounds.greatest].map((each) => numberWord(each, isTime));
  return keepingComments(document, [
    declare(document, `(param ${name} ${value} ${least} ${greatest})`),
    ...overwrite(document, site.node, { snippet: name }),
  ]);
}
