import { isPortWord } from '../checking/ports';
import { spanInText } from '../checking/text';
import { mentionsIn } from '../script/parse';
import { type Atom, keywordOf, type Syntax, wordsIn } from '../syntax/syntax';
import type { Vocabulary } from '../vocabulary/vocabulary';
import { portCalled, slotOfItem } from './call-syntax';

export interface WrittenName extends Atom {
  /** It is in a script, or names a port of a `SubTree`, and so need not be declared. */
  readonly isKey?: boolean;
}

/** The keys that a script in quotes mentions, each at its place in the file. */
export function keysIn(script: Atom): WrittenName[] {
  return mentionsIn(script.text).map(({ name, at }) => {
    const text = name.replace(/^@/, '');
    const span = spanInText(script, script.text, at + name.length - text.length, text.length);
    return { ...span, kind: 'word', text, isKey: true };
  });
}

/**
 * Each place where a form may name a function or a declaration, in reading order. The form need not be
 * sound. Types, ports and a `define`'s own arguments are not such names.
 */
export function namesWrittenIn(form: Syntax, vocabulary: Vocabulary): WrittenName[] {
  const keyword = keywordOf(form);
  const [, heading, ...rest] = form.kind === 'list' ? form.items : [];
  const [declared, ...entries] = heading?.kind === 'list' ? heading.items : [heading];
  const isDeclaration = keyword === 'define' || keyword === 'var' || keyword === 'param';
  const names: WrittenName[] = isDeclaration && declared?.kind === 'word' ? [declared] : [];
  const own = new Set(
    entries.map((entry) => (isDeclaration && entry ? wordsIn(entry)[0]?.text.toLowerCase() : '')),
  );

  const gather = (syntax: Syntax): void => {
    if (syntax.kind === 'word' && !own.has(syntax.text.toLowerCase())) names.push(syntax);
    if (syntax.kind !== 'list') return;
    const fn = vocabulary.find(keywordOf(syntax) ?? '');
    for (const [index, item] of syntax.items.entries()) {
      if (item.kind === 'string') {
        const slot = fn && slotOfItem(fn, syntax.items, index);
        if (slot?.type === 'script' || slot?.orScript) names.push(...keysIn(item));
      } else if (item.kind === 'list' || !item.text.startsWith(':')) gather(item);
      else if (isPortWord(item) && fn?.remapsVars && !portCalled(fn, item.text))
        names.push({ ...item, start: item.start + 1, text: item.text.slice(1), isKey: true });
    }
  };
  if (!isDeclaration) gather(form);
  else if (keyword === 'define') rest.forEach(gather);
  return names;
}
