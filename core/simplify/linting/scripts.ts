import { slotIn, taskNameAt, walk } from '../../language/program/node';
import type { Program } from '../../language/program/program';
import type { Expression, Script } from '../../language/script/expression';
import { parseScript } from '../../language/script/parse';
import type { Span } from '../../language/syntax/diagnostics';
import type { TypeName } from '../../language/vocabulary/vocabulary';
import { asType, shownValue } from '../../tasks/values';
import { withArticle } from '../../wording';
import type { Findings } from './findings';
import { type Located, spanWithin } from './located';

type Text = Extract<Located, { kind: 'text' }>;
type Assignment = Extract<Expression, { kind: 'assignment' }>;

/** Finds the assignments that stand for a comparison, and those that their var cannot take. */
export function lintScripts(
  roots: readonly Located[],
  { declarations }: Program,
  findings: Findings,
): void {
  const types = new Map(
    declarations.flatMap((each) => (each.kind === 'var' ? [[each.name, each.type]] : [])),
  );
  const visit = (node: Located): void => {
    for (const [index, child] of node.children.entries()) {
      if (child.kind !== 'text' || child.type !== 'script') continue;
      const script = parseScript(child.value);
      lintTypes(child, script, types, findings);
      if (slotIn(node, index)?.orScript || taskNameAt(node) === 'ScriptCondition')
        lintTest(child, script, findings);
    }
  };
  for (const root of roots) walk(root, visit);
}

/** The last place where a script writes to the key. */
function spanOf(text: Text, { mentions }: Script, { name }: Assignment): Span | undefined {
  const mention = mentions.findLast((each) => each.writes && each.name === name);
  return mention && spanWithin(text, mention.at, name.length);
}

/** One that counts down, as in "n -= 1", may well be meant. */
function lintTest(text: Text, script: Script, findings: Findings): void {
  const last = script.statements.at(-1);
  if (last?.kind !== 'assignment' || (last.operator !== '=' && last.operator !== ':=')) return;
  const message = `This script stands as a condition, but "${last.operator}" changes ${last.name}. To compare, write "==".`;
  findings.add('warning', spanOf(text, script, last), message);
}

function lintTypes(
  text: Text,
  script: Script,
  types: ReadonlyMap<string, TypeName>,
  findings: Findings,
): void {
  for (const statement of script.statements) {
    if (statement.kind !== 'assignment' || statement.value.kind !== 'constant') continue;
    const { name, value } = statement;
    const type = types.get(name.replace(/^@/, ''));
    if (!type || asType(value.value, type) !== undefined) continue;
    const message = `${name} holds ${withArticle(type)} and cannot be ${shownValue(value.value)}, so this script stops with an error. Give it ${withArticle(type)} with Set.`;
    findings.add('warning', spanOf(text, script, statement), message);
  }
}
