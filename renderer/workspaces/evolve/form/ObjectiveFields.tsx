import { X } from 'lucide-react';
import type { ReactNode } from 'react';

import { FITNESS } from '#core/analysis/quantities';
import { unlessRefused } from '#core/errors';
import {
  MOST_OBJECTIVES,
  objectiveNamed,
  objectivesOffered,
  objectiveText,
} from '#core/evolution/front/objectives';
import { RUN_SETTINGS } from '#core/evolution/run-settings';
import { listed } from '#core/wording';
import type { Scenario } from '#core/worlds/world';

import { IconButton } from '../../../ui/Button';
import { Select } from '../../../ui/Field';
import { Disclosure } from './CommonFields';
import { setForm } from './state';

const DIRECTIONS = [
  ['higher', 'Higher'],
  ['lower', 'Lower'],
] as const;

interface ObjectiveFieldsProps {
  readonly scenario: Scenario;
  /** With none, the run seeks fitness alone. */
  readonly objectives: readonly string[];
}

export function ObjectiveFields({ scenario, objectives }: ObjectiveFieldsProps): ReactNode {
  const written = objectives.length > 0 ? objectives : [FITNESS.key];
  // One that this world does not have goes by its text, and the form says what is wrong with it.
  const rows = written.map((text) => {
    const objective = unlessRefused(() => objectiveNamed(scenario, text));
    return { text, objective, label: objective?.label ?? text };
  });
  const offered = objectivesOffered(scenario).filter(
    ({ key }) => !rows.some(({ objective }) => objective?.key === key),
  );
  const add = (key: string): void => {
    // Fitness keeps to the direction of whichever world is chosen later.
    const text = key === FITNESS.key ? key : objectiveText(objectiveNamed(scenario, key));
    setForm({ objectives: [...written, text] });
  };
  return (
    <Disclosure
      title={RUN_SETTINGS.objectives.label}
      gist={listed(rows.map(({ label }) => label.toLowerCase()))}
    >
      <div className="field">
        {rows.map(({ objective, label }, place) => (
          // oxlint-disable-next-line react/no-array-index-key -- a run file may list one twice
          <div key={place} className="row objective-entry">
            <span className="grow ellipsis">{label}</span>
            {objective && (
              <Select
                aria-label={`Better ${label}`}
                options={DIRECTIONS}
                value={objective.better}
                onChange={(better) =>
                  setForm({
                    objectives: written.with(place, objectiveText({ ...objective, better })),
                  })
                }
              />
            )}
            <IconButton
              icon={X}
              label={`Remove ${label}`}
              blocked={
                rows.length === 1 && objective?.key === FITNESS.key
                  ? 'Add another objective first.'
                  : undefined
              }
              onClick={() => setForm({ objectives: written.toSpliced(place, 1) })}
            />
          </div>
        ))}
        {rows.length < MOST_OBJECTIVES && (
          <select
            className="input"
            aria-label="Add an objective"
            value=""
            onChange={({ target }) => add(target.value)}
          >
            <option value="" hidden>
              Add an objective…
            </option>
            {offered.map(({ key, label, group }) => (
              <option key={key} value={key}>
                {group ? `${group}: ${label}` : label}
              </option>
            ))}
          </select>
        )}
        <p className="faint">
          With two or more, the run finds a front: the trees that no other beats in all of them.
        </p>
      </div>
    </Disclosure>
  );
}
