import { shortened } from '../../wording';
import { LIMITS } from '../../limits';
import type { Param } from '../program/program';
import { isXmlWorld } from '../xml/library';
import type { Problems, SourceFile, Span } from './diagnostics';
import {
  type Atom,
  keywordOf,
  type List,
  looksNumeric,
  numberValue,
  type Syntax,
  type SyntaxFile,
} from './syntax';

/** How each top-level form is written. */
export const FORM_USAGE = {
  define: '(define name subtree)',
  param: '(param name value least greatest)',
  var: '(var name firstValue)',
  use: '(use "file.bt")',
  world: '(world name)',
} as const;

export type FormKeyword = keyof typeof FORM_USAGE;

export function isFormKeyword(word: string | undefined): word is FormKeyword {
  return word !== undefined && Object.hasOwn(FORM_USAGE, word);
}

export const KEYWORDS: readonly string[] = [
  ...Object.keys(FORM_USAGE),
  'off',
  'lock',
  'true',
  'false',
];

export interface DeclarationSite {
  readonly source: SourceFile;
  readonly span: Span;
  readonly nameSpan: Span;
}

/** An argument of a `define`, as in `(post position)`. */
export interface ArgumentForm {
  readonly name: Atom;
  readonly type: Atom;
}

/** A declaration whose body, or whose type, is still to be checked. */
export type DeclarationForm = DeclarationSite & { readonly name: string } & (
    | {
        readonly kind: 'define';
        readonly arguments: readonly ArgumentForm[];
        readonly body: Syntax | undefined;
      }
    /** `first` is its first value, or its type. */
    | { readonly kind: 'var'; readonly first: Syntax | undefined }
    | Param
  );

export interface FileForms {
  readonly source: SourceFile;
  readonly world: Atom | undefined;
  /** What the `world` form lists after the name. */
  readonly nodes: readonly Syntax[];
  readonly uses: readonly Atom[];
  readonly declarations: readonly DeclarationForm[];
  readonly trees: readonly Syntax[];
}

/** Why a word cannot name a `define`, `param` or `var`, if it cannot. */
export function nameProblem(word: string): string | undefined {
  if (KEYWORDS.includes(word.toLowerCase()))
    return `"${word}" is a keyword, so it cannot be a name.`;
  if (!/^[\p{L}_][\p{L}\p{M}\p{N}_.?!-]*$/u.test(word)) {
    return `"${shortened(word)}" cannot be a name. Start with a letter, and go on with letters, digits, "-" or "_".`;
  }
  return undefined;
}

/** Why a word that was meant as a number is not one. */
export function numberProblem(word: string): string {
  const shown = shortened(word);
  if (numberValue(word) !== undefined) return `${shown} is too large: numbers must be finite.`;
  const hint = looksNumeric(word) && word.includes(',') ? ', with a point and no commas' : '';
  if (/^[\d.]+(?:m|h|sec\w*|msec|mins|minutes?)$/i.test(word))
    return `"${shown}" is not a time. Write one like 500ms, 2s or 1.5min.`;
  return `"${shown}" is not a number. Write one like 12, -0.5 or 1e3${hint}.`;
}

/** Sorts a file's top-level forms into its world, uses, declarations and trees. */
export function sortForms(source: SourceFile, syntax: SyntaxFile, problems: Problems): FileForms {
  let world: Atom | undefined;
  let nodes: readonly Syntax[] = [];
  const uses: Atom[] = [];
  const declarations: DeclarationForm[] = [];
  const trees: Syntax[] = [];

  for (const form of syntax.forms) {
    const keyword = keywordOf(form);
    if (form.kind !== 'list' || !isFormKeyword(keyword)) {
      trees.push(form);
      continue;
    }
    const [, argument, extra] = form.items;
    if (keyword === 'use') {
      if (argument?.kind === 'string' && !extra) uses.push(argument);
      else problems.error(source, form, `Write ${FORM_USAGE.use}, with straight double quotes.`);
    } else if (keyword === 'world') {
      if (!argument || argument.kind === 'list' || (extra && !isXmlWorld(argument.text))) {
        problems.error(source, form, `Write ${FORM_USAGE.world}.`);
      } else if (world) problems.error(source, form, 'A file can name its world only once.');
      else [world, nodes] = [argument, form.items.slice(2)];
    } else {
      const declaration = readDeclaration(source, form, keyword, problems);
      if (declaration) declarations.push(declaration);
    }
  }
  return { source, world, nodes, uses, declarations, trees };
}

const ARGUMENT_COUNT = { define: 1, param: 3, var: 1 } as const;

/** A faulty declaration that has a name still declares it, so its uses add no errors of their own. */
function readDeclaration(
  source: SourceFile,
  form: List,
  kind: DeclarationForm['kind'],
  problems: Problems,
): DeclarationForm | undefined {
  const [, heading, ...rest] = form.items;
  const isListed = kind === 'define' && heading?.kind === 'list';
  const [name, ...written] = isListed ? heading.items : form.items.slice(1, 2);
  if (name?.kind !== 'word') {
    problems.error(
      source,
      name ?? heading ?? form,
      `A ${kind} starts with a name: ${FORM_USAGE[kind]}.`,
    );
    return undefined;
  }
  const badName = nameProblem(name.text);
  if (badName) {
    problems.error(source, name, badName);
    return undefined;
  }
  const complete = rest.length === ARGUMENT_COUNT[kind];
  if (!complete) {
    const excess = rest[ARGUMENT_COUNT[kind]];
    const amount = excess ? 'too much' : 'too little';
    problems.error(
      source,
      excess ?? form,
      `This ${kind} holds ${amount}. Write ${FORM_USAGE[kind]}.`,
    );
  }
  const site = { source, span: form, nameSpan: name, name: name.text };
  if (kind === 'var') return { ...site, kind, first: rest[0] };
  if (kind === 'define')
    return { ...site, kind, arguments: readArguments(source, written, problems), body: rest[0] };

  const numbers = rest.slice(0, ARGUMENT_COUNT[kind]).map((item) => {
    const value = item.kind === 'word' ? numberValue(item.text) : undefined;
    if (value !== undefined && Number.isFinite(value)) return value;
    problems.error(source, item, numberProblem(source.text.slice(item.start, item.end)));
    return undefined;
  });
  const [value = 0, least = value, greatest = value] = numbers;
  if (complete && !numbers.includes(undefined)) {
    const [own, from, to] = rest.map(({ start, end }) => shortened(source.text.slice(start, end)));
    if (least > greatest) {
      problems.error(
        source,
        form,
        `The least ${name.text}, ${from}, is above its greatest, ${to}.`,
      );
    } else if (value < least || value > greatest) {
      problems.error(
        source,
        form,
        `${name.text} is ${own}, outside its bounds of ${from} to ${to}.`,
      );
    }
  }
  return { ...site, kind, value, least, greatest };
}

function readArguments(
  source: SourceFile,
  written: readonly Syntax[],
  problems: Problems,
): ArgumentForm[] {
  const found = new Map<string, ArgumentForm>();
  const surplus = written[LIMITS.ownSlots];
  if (surplus)
    problems.error(source, surplus, `A define takes at most ${LIMITS.ownSlots} arguments.`);
  for (const item of written.slice(0, LIMITS.ownSlots)) {
    const [name, type, excess] = item.kind === 'list' ? item.items : [];
    if (name?.kind !== 'word' || type?.kind !== 'word' || excess) {
      problems.error(source, item, 'Write an argument with its type, as in (post position).');
      continue;
    }
    const key = name.text.toLowerCase();
    const problem = found.has(key)
      ? `Two arguments are called ${name.text}.`
      : nameProblem(name.text);
    if (problem) problems.error(source, name, problem);
    else found.set(key, { name, type });
  }
  return [...found.values()];
}
