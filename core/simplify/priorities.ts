import { isMark, type Node, withChildren } from '../language/program/node';
import { labelOf } from '../language/program/print';
import type { Program } from '../language/program/program';
import { isBehaviourType } from '../language/vocabulary/vocabulary';
import { childOf, is, make, membersOf, negation, recast } from './nodes';
import {
  mapChildren,
  missingValueIn,
  type NodeContext,
  symbolicValueOf,
} from './reasoning/context';
import { neverFails } from './reasoning/equivalence';
import {
  mapRoots,
  type Remark,
  type Rewrite,
  type RewriteOptions,
  type Rewriting,
} from './rewriting';

/** A lone `IfElse` reads well as it is. */
const SHORTEST_CHAIN = 2;

const RULE = 'priority-list';
const REASON = 'The chain takes the first branch whose condition holds, and so does this Select.';

/** Turns chains of `IfElse` into a `Select` of `When`s, wherever that plays the same episodes. */
export function rewriteAsSelect(original: Program, options: RewriteOptions = {}): Rewriting {
  const chains = new Chains();
  const program = mapRoots(original, options, (root, context) => chains.visit(root, context));
  return { program, rewrites: chains.rewrites, remarks: chains.remarks };
}

/** One `IfElse` of a chain, turned so that the chain goes on when `test` is false. */
interface Link {
  readonly test: Node;
  readonly action: Node;
  readonly rest: Node;
}

function linkOf(node: Node): Link {
  const [test, then, otherwise] = [childOf(node, 0), childOf(node, 1), childOf(node, 2)];
  return is(then, 'IfElse') && !is(otherwise, 'IfElse')
    ? { test: negation(test), action: otherwise, rest: then }
    : { test, action: then, rest: otherwise };
}

class Chains {
  readonly rewrites: Rewrite[] = [];
  readonly remarks: Remark[] = [];

  visit(node: Node, context: NodeContext): Node {
    if (isMark(node) || !isBehaviourType(node.type)) return node;
    const isChain = is(node, 'IfElse') && is(linkOf(node).rest, 'IfElse');
    const list = isChain ? this.asList(node, context) : undefined;
    const outer = list ?? node;
    // The branches are rewritten where they now stand, since that decides what a failure means.
    const children = mapChildren(outer, context, (child, inner) => this.visit(child, inner));
    return withChildren(outer, children);
  }

  private asList(chain: Node, context: NodeContext): Node | undefined {
    const { knowledge, shapes } = context.reasoner;
    const options: Node[] = [];
    let links = 0;
    let rest = chain;
    let obstacle: string | undefined;
    const mark = knowledge.mark();
    for (; is(rest, 'IfElse'); links++) {
      const link = linkOf(rest);
      const own = optionsFor(rest, link, context);
      if (typeof own === 'string') {
        obstacle = own;
        break;
      }
      options.push(...own);
      knowledge.assume(symbolicValueOf(link.test, context).no);
      rest = link.rest;
    }
    knowledge.forgetSince(mark);
    // An obstacle that starts a chain of its own is met again, and remarked on then.
    const isMetAgain = links > 0 && obstacle && is(linkOf(rest).rest, 'IfElse');
    if (obstacle && !isMetAgain) this.remarks.push({ node: rest, reason: obstacle });
    if (links < SHORTEST_CHAIN) return undefined;

    const after = withChildren(make('Select'), [...options, ...membersOf(rest, 'Select', 1)]);
    const { depth, hidden } = shapes.of(after);
    if (hidden || depth > Math.max(context.room, shapes.of(chain).depth)) {
      const flaw = hidden ? 'need a function whose name is taken' : 'be too deep';
      this.remarks.push({ node: chain, reason: `As a Select, this would ${flaw}.` });
      return undefined;
    }
    this.rewrites.push({ rule: RULE, reason: REASON, before: chain, after });
    return after;
  }
}

/**
 * The options that stand for one link, or why none can. An `IfElse` fails if its test is missing or
 * its branch fails, where a `Select` would go on. An explicit Wait stops it, if failure means Wait.
 */
function optionsFor(node: Node, { test, action }: Link, context: NodeContext): Node[] | string {
  const { reasoner, relevance } = context;
  const { yes, present } = symbolicValueOf(test, context);
  const options: Node[] = [];
  if (!reasoner.knowledge.proves(present)) {
    const isMissing = relevance === 'plan' ? reasoner.conditionFor(-present) : undefined;
    if (!isMissing) {
      const missing = labelOf(missingValueIn(test, context) ?? test);
      return `${missing} can be missing. This IfElse then fails, but a Select would go on to its next option.`;
    }
    options.push(make('When', isMissing, make('Wait')));
  }
  if (reasoner.knowledge.given(yes, () => neverFails(action, context))) {
    return [...options, recast(node, 'When', [test, action])];
  }
  if (relevance !== 'plan') {
    return `${labelOf(action)} can fail. This IfElse then fails, but a Select would go on to its next option.`;
  }
  const orWait = is(action, 'Select')
    ? withChildren(action, [...action.children, make('Wait')])
    : make('Select', action, make('Wait'));
  return [...options, recast(node, 'When', [test, orWait])];
}
