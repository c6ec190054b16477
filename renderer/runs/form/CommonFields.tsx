import type { ReactNode } from 'react';

import type { World } from '#core/worlds/world';

import { ScenarioSelect } from '../../scenarios/ScenarioSelect';
import { useScenarios } from '../../scenarios/store';
import { Field } from '../../ui/Field';

export function ScenarioField({ world }: { readonly world: World }): ReactNode {
  const { scenario } = useScenarios(world).chosen;
  return (
    <div className="field wide">
      <h3 className="caption">Scenario</h3>
      <ScenarioSelect world={world} />
      <p className="faint">{scenario.description}</p>
    </div>
  );
}

interface NameFieldProps {
  readonly name: string;
  /** What the run is called if it is left empty. */
  readonly usual: string;
  readonly onChange: (name: string) => void;
}

export function NameField({ name, usual, onChange }: NameFieldProps): ReactNode {
  return (
    <div className="wide">
      <Field label="Name">
        <input
          className="input"
          value={name}
          placeholder={usual}
          onChange={({ target }) => onChange(target.value)}
        />
      </Field>
    </div>
  );
}
