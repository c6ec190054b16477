import { shortened } from '../../wording';
import type { Problems } from '../syntax/diagnostics';
import type { DeclarationForm } from '../syntax/forms';
import { wordsIn } from '../syntax/syntax';
import type { Scope } from './scope';

interface Visit {
  readonly declaration: DeclarationForm;
  readonly waitingFor: DeclarationForm[];
}

/**
 * Orders declarations so that each follows those it refers to, and reports any that depends on
 * itself. It keeps its own stack, because a chain of `define`s can be as long as the file.
 */
export function inDependencyOrder(scope: Scope, problems: Problems): DeclarationForm[] {
  const ordered = new Set<DeclarationForm>();
  const onPath = new Map<DeclarationForm, number>();
  const path: Visit[] = [];

  const enter = (declaration: DeclarationForm): void => {
    const found = new Set(wordsUsedBy(declaration).flatMap((word) => scope.get(word) ?? []));
    onPath.set(declaration, path.length);
    path.push({ declaration, waitingFor: [...found].toReversed() });
  };

  for (const start of scope.values()) {
    if (!ordered.has(start)) enter(start);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const next = visit.waitingFor.pop();
      if (!next) {
        path.pop();
        onPath.delete(visit.declaration);
        ordered.add(visit.declaration);
      } else if (onPath.has(next)) {
        if (!problems.isFull('error')) reportCircle(next, path.slice(onPath.get(next)), problems);
      } else if (!ordered.has(next)) enter(next);
    }
  }
  return [...ordered];
}

function wordsUsedBy(declaration: DeclarationForm): string[] {
  if (declaration.kind !== 'define' || !declaration.body) return [];
  const own = new Set(declaration.arguments.map(({ name }) => name.text.toLowerCase()));
  return wordsIn(declaration.body)
    .map(({ text }) => text.toLowerCase())
    .filter((word) => !own.has(word));
}

function reportCircle(first: DeclarationForm, circle: readonly Visit[], problems: Problems): void {
  const names = [...circle.map(({ declaration }) => declaration.name), first.name].join(' → ');
  const route = circle.length > 1 ? `: ${shortened(names, 120)}` : '';
  problems.error(first.source, first.nameSpan, `${first.name} depends on itself${route}.`);
}
