import { listed, shortened, withArticle } from '../../wording';
import { parseScript, ScriptSyntaxError, withKeysRenamed } from '../script/parse';
import type { Span } from '../syntax/diagnostics';
import type { Atom } from '../syntax/syntax';
import { type CheckContext, declarationOf, LEAF, type ParentSlot } from './context';
import type { SourceNode } from './document';

/** What stands in quotes: a script where its slot takes one, and otherwise a text. */
export function checkText(atom: Atom, place: ParentSlot, context: CheckContext): SourceNode {
  const { type, orScript } = place.slot;
  const site = {
    kind: 'text',
    children: LEAF,
    start: atom.start,
    end: atom.end,
    head: atom,
  } as const;
  if (type === 'script' || orScript)
    return { ...site, type: 'script', value: checkScript(atom, context) };
  return { ...site, type: 'text', value: checkOption(atom, place, context) };
}

/** Where a stretch of a text is in its file, which doubles each quote. */
export function spanInText(written: Span, text: string, at: number, length: number): Span {
  const start = written.start + text.slice(0, at).split('"').length + at;
  return { start, end: start + length };
}

/** The script, with each `var` spelt as it is declared. Its other keys are untyped vars. */
function checkScript(atom: Atom, context: CheckContext): string {
  const { source, problems, scope } = context;
  try {
    for (const { name, at } of parseScript(atom.text).mentions) {
      const key = name.replace(/^@/, '').toLowerCase();
      const kind = context.arguments?.has(key) ? 'argument' : scope.get(key)?.kind;
      if (kind === undefined || kind === 'var') continue;
      const message = `A script can use only vars, and ${name} is ${withArticle(kind)}.`;
      problems.error(source, spanInText(atom, atom.text, at, name.length), message);
    }
  } catch (error) {
    if (!(error instanceof ScriptSyntaxError)) throw error;
    problems.error(source, spanInText(atom, atom.text, error.at, 1), error.message);
  }
  return withKeysRenamed(atom.text, (name) => declarationOf(name, context)?.name ?? name);
}

function checkOption(atom: Atom, { slot, owner }: ParentSlot, context: CheckContext): string {
  const { options, label } = slot;
  const option = options?.find((each) => each.toLowerCase() === atom.text.toLowerCase());
  if (options && !option) {
    const choices = listed(
      options.map((each) => `"${each}"`),
      'or',
    );
    const message = `${owner} takes ${choices} as its ${label}, and not "${shortened(atom.text)}".`;
    context.problems.error(context.source, atom, message);
  }
  return option ?? atom.text;
}
