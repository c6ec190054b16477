import { CircleDashed, Diamond, Hash, type LucideIcon, MapPin, User, Zap } from 'lucide-react';
import type { ReactNode } from 'react';

import type { TypeName } from '#core/language/vocabulary';

const TYPE_ICONS: Readonly<Record<TypeName, LucideIcon>> = {
  action: Zap,
  condition: Diamond,
  number: Hash,
  position: MapPin,
  agent: User,
};

/** A type's shape in its colour, so that colour is never the only cue. */
export function TypeIcon({ type }: { readonly type: TypeName }): ReactNode {
  const Icon = TYPE_ICONS[type] ?? CircleDashed;
  return <Icon className="type-icon" data-type={type} />;
}
