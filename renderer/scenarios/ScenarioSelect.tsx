import { FolderOpen, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';

import type { World } from '#core/worlds/world';

import { choose } from '../shell/world-choices';
import { Button } from '../ui/Button';
import { attempt } from '../ui/toasts';
import { showInEditor } from './files';
import { EDITED, openScenarioFile, useScenarios } from './store';

/** Tests, replays and new runs all share this one choice. */
export function ScenarioSelect({
  world,
  width,
}: {
  readonly world: World;
  readonly width?: number;
}): ReactNode {
  const { options, chosen } = useScenarios(world);
  const groups = [...new Set(options.map(({ group }) => group))];
  return (
    <span className="row" style={{ gap: 2 }}>
      <select
        className={width ? 'input' : 'input grow'}
        style={{ width }}
        aria-label="Scenario"
        title={chosen.scenario.description}
        value={chosen.key}
        onChange={({ target }) => choose(world, { scenario: target.value })}
      >
        {groups.map((label) => (
          <optgroup key={label} label={label}>
            {options
              .filter(({ group }) => group === label)
              .map(({ key, scenario }) => (
                <option key={key} value={key}>
                  {key === EDITED ? `${scenario.name} (edited)` : scenario.name}
                </option>
              ))}
          </optgroup>
        ))}
      </select>
      <Button
        look="icon"
        icon={Pencil}
        label="Edit the scenario"
        onClick={() => attempt(() => showInEditor(world, chosen))}
      />
      <Button
        look="icon"
        icon={FolderOpen}
        label="Open a scenario file…"
        onClick={() => attempt(() => openScenarioFile(world))}
      />
    </span>
  );
}
