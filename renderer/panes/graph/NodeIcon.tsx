import {
  ArrowRight,
  ArrowRightToLine,
  ArrowUpDown,
  Asterisk,
  Boxes,
  Braces,
  Check,
  CircleArrowRight,
  CircleDashed,
  CircleQuestionMark,
  Code,
  CornerDownRight,
  createLucideIcon,
  Crosshair,
  Database,
  Diamond,
  Dices,
  Eraser,
  Eye,
  Flag,
  GitFork,
  Hash,
  Hourglass,
  Layers,
  LifeBuoy,
  ListChecks,
  ListOrdered,
  MapPin,
  Network,
  Parentheses,
  Play,
  Repeat,
  Repeat1,
  RotateCcw,
  Shapes,
  ShieldCheck,
  SkipForward,
  SlidersHorizontal,
  Snowflake,
  Split,
  StepForward,
  Timer,
  Type,
  User,
  Variable,
  Weight,
  X,
  Zap,
  type LucideIcon,
} from 'lucide-react';
import { createElement, memo, type ReactNode } from 'react';

import { shownTypeOf } from '#core/drawing/metrics';
import type { Choice } from '#core/language/edits/choices';
import type { Site } from '#core/language/edits/outline';
import { labelOf } from '#core/language/program/print';
import type { TaskName } from '#core/language/vocabulary/tasks';
import { ANY_TYPE, type FunctionSpec, type TypeName } from '#core/language/vocabulary/vocabulary';

const BY_TYPE = new Map<TypeName, LucideIcon>(
  Object.entries({
    task: Play,
    text: Type,
    script: Code,
    value: Asterisk,
    action: Zap,
    condition: Diamond,
    number: Hash,
    position: MapPin,
    agent: User,
    weapon: Crosshair,
  }),
);

/* The literature's signs: an arrow, a question mark and two arrows. A ring makes one reactive. */
const Question = createLucideIcon('question', [
  ['path', { key: 'hook', d: 'M6.5 8a5.5 5.5 0 0 1 11 0c0 4-5.5 4-5.5 8' }],
  ['path', { key: 'dot', d: 'M12 20.5v.5' }],
]);
const Arrows = createLucideIcon('arrows', [
  ['path', { key: 'upper', d: 'M3 7h17m-4-4 4 4-4 4' }],
  ['path', { key: 'lower', d: 'M3 17h17m-4-4 4 4-4 4' }],
]);

const TASK_ICONS: Record<TaskName, LucideIcon> = {
  Sequence: ArrowRight,
  AsyncSequence: ArrowRight,
  ReactiveSequence: CircleArrowRight,
  SequenceWithMemory: ArrowRightToLine,
  TryCatch: LifeBuoy,
  Fallback: Question,
  AsyncFallback: Question,
  ReactiveFallback: CircleQuestionMark,
  IfThenElse: Split,
  WhileDoElse: Split,
  Switch2: GitFork,
  Switch3: GitFork,
  Switch4: GitFork,
  Switch5: GitFork,
  Switch6: GitFork,
  Parallel: Arrows,
  ParallelAll: Arrows,
  RandomChoice: Dices,
  Inverter: ArrowUpDown,
  ForceSuccess: Check,
  AlwaysSuccess: Check,
  ForceFailure: X,
  AlwaysFailure: X,
  Repeat: Repeat,
  KeepRunningUntilFailure: Repeat,
  LoopInt: Repeat,
  LoopDouble: Repeat,
  LoopBool: Repeat,
  LoopString: Repeat,
  RetryUntilSuccessful: RotateCcw,
  RunOnce: Repeat1,
  Timeout: Timer,
  Delay: Hourglass,
  Sleep: Hourglass,
  RandomSleep: Hourglass,
  Cooldown: Snowflake,
  Until: Flag,
  Weight: Weight,
  SubTree: Boxes,
  Precondition: ShieldCheck,
  FailureIf: ShieldCheck,
  SuccessIf: ShieldCheck,
  SkipIf: SkipForward,
  SkipUnlessUpdated: SkipForward,
  While: Eye,
  WaitValueUpdate: StepForward,
  Script: Code,
  ScriptCondition: Code,
  OnSuccess: Code,
  OnFailure: Code,
  OnHalted: Code,
  Post: Code,
  SetBlackboard: Database,
  WasEntryUpdated: Database,
  UnsetBlackboard: Eraser,
};

const BY_NAME = new Map<string, LucideIcon>(
  Object.entries({
    ...TASK_ICONS,
    IfElse: Split,
    Select: ListChecks,
    When: CornerDownRight,
    Do: ListOrdered,
    define: Braces,
    param: SlidersHorizontal,
    var: Variable,
    argument: Parentheses,
  }),
);

export interface NodeIconProps {
  readonly type: TypeName;
  /** A function's name, or a kind of declaration. Some have a shape of their own. */
  readonly name: string;
  /** For a control or a decorator of the user's own. */
  readonly role?: FunctionSpec['role'];
}

/** A node's shape in its type's colour, so that colour is never the only cue. */
export const NodeIcon = memo(function NodeIcon({ type, name, role }: NodeIconProps): ReactNode {
  const icon =
    BY_NAME.get(name) ??
    (role && (role === 'control' ? Network : Layers)) ??
    BY_TYPE.get(type) ??
    (type === ANY_TYPE ? CircleDashed : Shapes);
  const props = { className: 'type-icon', 'data-type': type };
  return createElement(icon, props);
});

export function iconOf(site: Site): NodeIconProps {
  const { node } = site;
  return {
    type: shownTypeOf(site),
    name: node.kind === 'reference' ? node.to : labelOf(node),
    role: node.kind === 'call' ? node.fn.role : undefined,
  };
}

export function SiteIcon({ site }: { readonly site: Site }): ReactNode {
  return <NodeIcon {...iconOf(site)} />;
}

export function ChoiceIcon({ choice }: { readonly choice: Choice }): ReactNode {
  return (
    <NodeIcon type={choice.type} name={choice.fn?.name ?? choice.kind} role={choice.fn?.role} />
  );
}
