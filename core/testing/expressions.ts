import { isStubbed, stubbedIn } from '../bench/stubs';
import { InputError, required } from '../errors';
import { fatalErrorsOf } from '../language/checking/document';
import { parseDocument } from '../language/checking/parse';
import { call, conditionLiteral, type Node, unshared, walk } from '../language/program/node';
import { printDeclaration } from '../language/program/print';
import { expand, type Program } from '../language/program/program';
import { nameProblem } from '../language/syntax/forms';
import { BUILTINS } from '../language/vocabulary/builtins';
import { TASKS } from '../language/vocabulary/tasks';
import {
  defineVocabulary,
  type FunctionSpec,
  isValueType,
  type Vocabulary,
} from '../language/vocabulary/vocabulary';
import { isXmlWorld } from '../language/xml/library';
import type { Decision, TracedValue } from '../tracing/decision';
import { shortened, withArticle } from '../wording';

/* A test's own conditions and values, which are worked out beside the tree whether or not that asks for them. */

const HOLDER = 'ValueOfTheTest';

/** XML does not tell its conditions from its actions, so a test can ask whether any leaf succeeds. */
function vocabularyFor(program: Program): Vocabulary {
  const { vocabulary } = program;
  if (!isXmlWorld(vocabulary.world)) return vocabulary;
  const leaves = [...vocabulary.functions.filter(isStubbed), ...stubbedIn(program)].map(
    ({ name }): FunctionSpec => ({ name, type: 'condition', slots: [], help: '', origin: 'added' }),
  );
  return defineVocabulary({ ...vocabulary, functions: [...Object.values(BUILTINS), ...leaves] });
}

/** Reads a condition or a value as the tree's file would, and writes its names out. */
export function expressionIn(program: Program, text: string, wanted?: 'condition'): Node {
  const isXml = isXmlWorld(program.vocabulary.world);
  const declared = program.declarations.filter(
    ({ kind, name }) => !isXml || (kind === 'var' && !nameProblem(name)),
  );
  const whole = [...declared.map(printDeclaration), `(define ${HOLDER} ${text})`].join('\n');
  const document = parseDocument({ file: 'test', text: whole }, [vocabularyFor(program)]);
  const [error] = fatalErrorsOf(document);
  if (error) throw new InputError(error.message);
  const holder = document.declarations.find(({ name }) => name === HOLDER);
  const body = required(holder?.kind === 'define' ? holder.body : undefined);
  const node = unshared(required(expand({ ...document, trees: [body] })[0]));
  const shown = shortened(text.replaceAll(/\s+/g, ' '));
  walk(node, ({ kind }) => {
    if (kind === 'hole') throw new InputError(`${shown} has a hole.`);
  });
  if (wanted ? node.type === wanted : isValueType(node.type)) return node;
  throw new InputError(
    `${shown} is ${withArticle(node.type)}, and not ${withArticle(wanted ?? 'value')}.`,
  );
}

/** A call of a built-in function, in a tree that may be printed and read again. */
export function builtIn(
  { vocabulary }: Program,
  fn: FunctionSpec,
  ...children: readonly Node[]
): Node {
  if (isXmlWorld(vocabulary.world) || vocabulary.find(fn.name) === fn) return call(fn, children);
  throw new InputError(
    `This test needs the built-in ${fn.name}, which the world hides with a function of its own. Rename that.`,
  );
}

/** Trees that do just the same, and on every tick first work out these expressions. */
export function evaluating(program: Program, expressions: readonly Node[]): Program {
  if (expressions.length === 0) return program;
  const steps = expressions.map((node) =>
    builtIn(program, BUILTINS.Or, builtIn(program, BUILTINS.Known, node), conditionLiteral(true)),
  );
  const trees = program.trees.map((tree) =>
    builtIn(program, TASKS.ReactiveSequence, ...steps, tree),
  );
  return { ...program, trees };
}

/** What one of those expressions gave as a turn began. */
export function valueIn(decision: Decision | undefined, expression: Node): TracedValue | undefined {
  let found: TracedValue | undefined;
  for (const tick of decision?.ticks ?? []) {
    walk(tick, ({ origins, value }) => {
      if (origins.includes(expression)) found ??= value;
    });
  }
  return found;
}
