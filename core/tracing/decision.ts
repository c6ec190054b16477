import { required } from '../errors';
import type { Point } from '../grid/drawing';
import type { Node } from '../language/program/node';
import { labelOf } from '../language/program/print';
import { BUILTINS } from '../language/vocabulary/builtins';
import { listed } from '../wording';

/** What a node gave. An action is `planned` or `failed`. */
export interface TracedValue {
  readonly kind: 'planned' | 'failed' | 'true' | 'false' | 'missing' | 'value';
  readonly text: string;
  /** Where a position or an agent is. */
  readonly cell?: Point;
}

/** One node's evaluation, with those of the children that it asked for. */
export interface Evaluation {
  /** The written nodes that it stands for, outermost first. */
  readonly origins: readonly Node[];
  readonly value: TracedValue;
  readonly children: readonly Evaluation[];
  /** How many actions the plan held before it, and after. */
  readonly planFrom: number;
  readonly planTo: number;
}

/** How an agent came by its present plan. */
export interface Decision {
  readonly turn: number;
  readonly root: Evaluation;
}

/** Who put an action in a plan. A `forced` one is the Wait that a failure became, and says why. */
export interface StepOrigin {
  readonly evaluation: Evaluation;
  readonly forced?: string;
}

const nodeOf = ({ origins }: Evaluation): Node => required(origins.at(-1));

/** The author of each action of a decision's plan, in order. */
export function stepOriginsOf({ root }: Decision): StepOrigin[] {
  if (root.planTo === 0) {
    return [
      {
        evaluation: root,
        forced: root.value.kind === 'failed' ? whyFailed(root) : 'nothing else was planned',
      },
    ];
  }
  const authors: StepOrigin[] = [];
  const visit = (evaluation: Evaluation): void => {
    const node = nodeOf(evaluation);
    const actions = evaluation.children.filter((child) => nodeOf(child).type === 'action');
    if (actions.length === 0 && evaluation.planTo > evaluation.planFrom)
      authors.push({ evaluation });
    for (const child of actions) {
      const forces =
        child.value.kind === 'failed' && node.kind === 'call' && node.fn === BUILTINS.Do;
      if (forces) authors.push({ evaluation: child, forced: whyFailed(child) });
      else visit(child);
    }
  };
  visit(root);
  return authors;
}

const MOST_CAUSES = 6;

/** The name of a value that was missing, or else a clause that says what went wrong. */
interface Cause {
  readonly text: string;
  readonly isMissing?: boolean;
}

/** Such as "NearestExit was missing". A `Select` has a cause for each child, and missing values lead. */
function whyFailed(evaluation: Evaluation): string {
  const causes = causesOf(evaluation);
  const missing = distinct(causes.filter(({ isMissing }) => isMissing));
  const others = distinct(causes.filter(({ isMissing }) => !isMissing));
  const clauses = [
    missing.length > 0 && `${listed(missing)} ${missing.length > 1 ? 'were' : 'was'} missing`,
    others.length > 0 && listed(others),
  ];
  return clauses.filter(Boolean).join('; ');
}

function distinct(causes: readonly Cause[]): string[] {
  const texts = [...new Set(causes.map(({ text }) => text))];
  const rest = texts.length - MOST_CAUSES;
  return rest > 0 ? [...texts.slice(0, MOST_CAUSES), `${rest} more`] : texts;
}

function causesOf(evaluation: Evaluation): Cause[] {
  const { children, value } = evaluation;
  const node = nodeOf(evaluation);
  if (node.kind === 'off') return [{ text: 'a branch is switched off' }];
  const culprits = children.filter(
    (child) => child.value.kind === 'failed' || child.value.kind === 'missing',
  );
  if (culprits.length > 0) return culprits.flatMap(causesOf);
  if (value.kind === 'missing') return [{ text: labelOf(node), isMissing: true }];
  const [argument] = children;
  if (!argument) return [{ text: `${labelOf(node)} failed` }];
  const name = labelOf(required(argument.origins.find(({ kind }) => kind !== 'lock')));
  const text =
    argument.value.kind === 'false'
      ? `${name} was false`
      : `${labelOf(node)} cannot take ${argument.value.text}`;
  return [{ text }];
}
