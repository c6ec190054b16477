import { caseBefore, casesWith, elseOf, followsCase, isListedCase } from '../language/edits/cases';
import type { Site } from '../language/edits/outline';
import { decoratedBy, decoratorOn, stackBase, stackTop } from '../language/edits/stacks';
import type { Direction } from './layout';

type Move = 'parent' | 'child' | 'previous' | 'next';

const MOVES: Readonly<Record<Direction, Readonly<Record<string, Move>>>> = {
  right: { ArrowLeft: 'parent', ArrowRight: 'child', ArrowUp: 'previous', ArrowDown: 'next' },
  down: { ArrowUp: 'parent', ArrowDown: 'child', ArrowLeft: 'previous', ArrowRight: 'next' },
};

/** A decorator's task is the next row of its card, and so no sibling of its arguments. */
function branchesOf(site: Site): readonly Site[] {
  const task = decoratedBy(site);
  return task ? site.children.filter((child) => child !== task) : site.children;
}

/** In either layout a card's rows stand one above another, with a band's arguments to its right. */
function withinCard(from: Site, key: string): Site | undefined {
  if (key === 'ArrowUp') return decoratorOn(from);
  if (key === 'ArrowDown') return decoratedBy(from);
  return key === 'ArrowRight' && decoratedBy(from) ? branchesOf(from)[0] : undefined;
}

/** The cases of a list are drawn as siblings, with its else after them. */
function withinCases(from: Site, move: Move): Site | undefined {
  if (move === 'next') return isListedCase(from) ? elseOf(from) : undefined;
  if (move === 'previous') return followsCase(from) ? from.parent : undefined;
  if (move === 'child' || !caseBefore(from)) return undefined;
  const [first = from] = casesWith(from);
  return stackTop(first).parent ?? first;
}

/** Where an arrow key leads. Past the last sibling it goes on to the parent's, and so to the next root. */
export function siteTowards(
  roots: readonly Site[],
  from: Site | undefined,
  key: string,
  direction: Direction,
): Site | undefined {
  const move = MOVES[direction][key];
  if (!move) return undefined;
  if (!from) return roots[0];
  const near = withinCard(from, key) ?? withinCases(from, move);
  if (near) return near;
  if (move === 'parent') return stackTop(from).parent ?? from;
  if (move === 'child') return stackBase(from).children[0] ?? from;
  for (let site: Site | undefined = from; site; site = site.parent) {
    if (decoratorOn(site)) continue;
    const siblings = site.parent ? branchesOf(site.parent) : roots;
    const neighbour = siblings[siblings.indexOf(site) + (move === 'next' ? 1 : -1)];
    if (neighbour) return neighbour;
    // From a band's arguments, the way on is along its card.
    const row = site.parent && decoratedBy(site.parent);
    if (row) return move === 'next' ? row : site.parent;
  }
  return from;
}
