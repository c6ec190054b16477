import {
  Braces,
  CircleDashed,
  CornerDownRight,
  Crosshair,
  Diamond,
  Hash,
  ListChecks,
  ListOrdered,
  type LucideIcon,
  MapPin,
  Shapes,
  SlidersHorizontal,
  Split,
  User,
  Variable,
  Zap,
} from 'lucide-react';
import { createElement, type ReactNode } from 'react';

import type { Choice } from '#core/language/edits/choices';
import { ANY_TYPE, type TypeName } from '#core/language/vocabulary/vocabulary';

const BY_TYPE = new Map<TypeName, LucideIcon>(
  Object.entries({
    action: Zap,
    condition: Diamond,
    number: Hash,
    position: MapPin,
    agent: User,
    weapon: Crosshair,
  }),
);

const BY_NAME = new Map<string, LucideIcon>(
  Object.entries({
    IfElse: Split,
    Select: ListChecks,
    When: CornerDownRight,
    Do: ListOrdered,
    define: Braces,
    param: SlidersHorizontal,
    var: Variable,
  }),
);

interface NodeIconProps {
  readonly type: TypeName;
  /** A function's name, or a kind of declaration. Some have a shape of their own. */
  readonly name: string;
}

/** A node's shape in its type's colour, so that colour is never the only cue. */
export function NodeIcon({ type, name }: NodeIconProps): ReactNode {
  const icon =
    BY_NAME.get(name) ?? BY_TYPE.get(type) ?? (type === ANY_TYPE ? CircleDashed : Shapes);
  const props = { className: 'type-icon', 'data-type': type };
  return createElement(icon, props);
}

export function ChoiceIcon({ choice }: { readonly choice: Choice }): ReactNode {
  return <NodeIcon type={choice.type} name={choice.fn?.name ?? choice.kind} />;
}
