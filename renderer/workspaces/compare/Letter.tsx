import type { ReactNode } from 'react';

import { contenderLetter } from '#core/analysis/paired';

import type { Standing } from './scoring';

export function Letter({ place }: { readonly place: number }): ReactNode {
  return (
    <span className="letter" data-place={place}>
      {contenderLetter(place)}
    </span>
  );
}

export function Named({ standing }: { readonly standing: Standing }): ReactNode {
  const { name } = standing.contender.file;
  return (
    <span className="row named">
      <Letter place={standing.place} />
      <span className="ellipsis" title={name}>
        {name}
      </span>
    </span>
  );
}
