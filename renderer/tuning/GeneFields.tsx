import type { ReactNode } from 'react';

import { genesOf } from '#core/evolution/tuning/genes';
import type { Program } from '#core/language/program/program';

import { Disclosure } from '../runs/form/Disclosure';
import { setTuningForm } from './state';

interface GeneFieldsProps {
  readonly program: Program;
  readonly locked: readonly string[];
}

export function GeneFields({ program, locked }: GeneFieldsProps): ReactNode {
  const genes = genesOf(program);
  if (genes.length === 0) return null;
  const free = genes.filter(({ name }) => !locked.includes(name)).length;
  return (
    <Disclosure title="Genes" gist={`${free} of ${genes.length} tuned`}>
      <p className="faint">One that is not ticked is locked at its written value.</p>
      <div className="gene-fields">
        {genes.map(({ name, value, least, greatest }) => (
          <label key={name} className="row">
            <input
              type="checkbox"
              aria-label={name}
              checked={!locked.includes(name)}
              onChange={({ target }) =>
                setTuningForm({
                  locked: target.checked
                    ? locked.filter((each) => each !== name)
                    : [...locked, name],
                })
              }
            />
            <span className="grow ellipsis" title={name}>
              {name}
            </span>
            <span className="faint figure">
              {locked.includes(name) ? value : `${least} to ${greatest}`}
            </span>
          </label>
        ))}
      </div>
    </Disclosure>
  );
}
