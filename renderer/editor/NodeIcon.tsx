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
  SlidersHorizontal,
  Split,
  User,
  Variable,
  Zap,
} from 'lucide-react';
import type { ReactNode } from 'react';

import type { Choice } from '#core/language/edits/choices';
import type { TypeName } from '#core/language/vocabulary';

const BY_TYPE: Readonly<Record<TypeName, LucideIcon>> = {
  action: Zap,
  condition: Diamond,
  number: Hash,
  position: MapPin,
  agent: User,
  weapon: Crosshair,
};

const BY_NAME: Readonly<Record<string, LucideIcon>> = {
  IfElse: Split,
  Select: ListChecks,
  When: CornerDownRight,
  Do: ListOrdered,
  define: Braces,
  param: SlidersHorizontal,
  var: Variable,
};

interface NodeIconProps {
  readonly type: TypeName;
  /** A function's name, or a kind of declaration. Some have a shape of their own. */
  readonly name: string;
}

/** A node's shape in its type's colour, so that colour is never the only cue. */
export function NodeIcon({ type, name }: NodeIconProps): ReactNode {
  const Icon = BY_NAME[name] ?? BY_TYPE[type] ?? CircleDashed;
  return <Icon className="type-icon" data-type={type} />;
}

export function ChoiceIcon({ choice }: { readonly choice: Choice }): ReactNode {
  return <NodeIcon type={choice.type} name={choice.fn?.name ?? choice.kind} />;
}
