import type { ReactNode } from 'react';

import { groupBy } from '#core/collections';
import { FUNCTION_SETS, type FunctionSet, functionsIn } from '#core/evolution/primitive-set';
import { RUN_SETTINGS } from '#core/evolution/run-settings';
import type { FunctionSpec, Vocabulary } from '#core/language/vocabulary/vocabulary';
import { capitalised } from '#core/wording';

import { Checkbox, Select } from '../../../ui/Field';
import { Disclosure } from './CommonFields';
import { setForm } from './state';

const SETS = [
  ['all', 'All for action trees'],
  ['tasks', 'Those for task trees'],
  ['thesis', 'Those of the thesis'],
  ['chosen', 'Own choice'],
] as const;

interface FunctionFieldsProps {
  readonly vocabulary: Vocabulary;
  readonly functions: FunctionSet;
  readonly team: number;
}

/** By type, with tasks last and by role. Evolution writes no scripts or texts, so what needs one is left out. */
function checklistsOf(
  { functions, types }: Vocabulary,
  allowed: readonly string[],
): Map<string, FunctionSpec[]> {
  const offered = functions.filter(
    ({ name, slots }) =>
      allowed.includes(name) || slots.every(({ type }) => type !== 'script' && type !== 'text'),
  );
  const rankOf = ({ type }: FunctionSpec): number =>
    type === 'task' ? types.length : types.indexOf(type);
  return groupBy(
    offered.toSorted((a, b) => rankOf(a) - rankOf(b)),
    ({ type, role }) => `${capitalised(role ?? type)}s`,
  );
}

/** A named set, or a checklist by type, which starts from the set that was chosen. */
export function FunctionFields({ vocabulary, functions, team }: FunctionFieldsProps): ReactNode {
  // A stored list may name a function that this version lacks, which the form refuses by name.
  const known = [functions]
    .flat()
    .filter((name) => vocabulary.find(name) ?? FUNCTION_SETS.some((set) => set === name));
  const allowed = functionsIn(vocabulary, known, team).map(({ name }) => name);
  const checklists = checklistsOf(vocabulary, allowed);
  const named = typeof functions === 'string' ? functions : undefined;
  const tick = (names: readonly string[], isOn: boolean): void => {
    const others = allowed.filter((name) => !names.includes(name));
    setForm({ functions: isOn ? [...others, ...names] : others });
  };
  return (
    <Disclosure
      title={RUN_SETTINGS.functions.label}
      gist={`${named ?? 'own choice'}, ${allowed.length} of ${[...checklists.values()].flat().length}`}
    >
      <Select
        label="Set of functions"
        options={SETS.filter(([set]) => set !== 'thesis' || set === named || !vocabulary.source)}
        value={named ?? 'chosen'}
        onChange={(name) => setForm({ functions: name === 'chosen' ? allowed : name })}
      />
      {[...checklists].map(([heading, specs]) => {
        const names = specs.map(({ name }) => name);
        const ticked = names.filter((name) => allowed.includes(name)).length;
        return (
          <div
            key={heading}
            className="checklist"
            data-type={specs[0]?.type}
            role="group"
            aria-label={heading}
          >
            <label className="row checklist-head">
              <input
                type="checkbox"
                checked={ticked === names.length}
                ref={(box) => {
                  if (box) box.indeterminate = ticked > 0 && ticked < names.length;
                }}
                onChange={({ target }) => tick(names, target.checked)}
              />
              {heading}
            </label>
            {specs.map(({ name, help }) => (
              <Checkbox
                key={name}
                title={help}
                checked={allowed.includes(name)}
                onChange={(isOn) => tick([name], isOn)}
              >
                <span className="ellipsis">{name}</span>
              </Checkbox>
            ))}
          </div>
        );
      })}
    </Disclosure>
  );
}
