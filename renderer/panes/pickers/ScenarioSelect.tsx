import { FolderOpen, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';

import { GREATEST_SEED } from '#core/analysis/episodes';
import type { World } from '#core/worlds/world';

import { navigate } from '../../state/navigation';
import { choose, useChoice, usePreferences } from '../../state/preferences';
import {
  EDITED,
  readScenarioFile,
  rememberScenarioFile,
  requireScenario,
  useScenarios,
} from '../../state/scenarios';
import { Button } from '../../ui/Button';
import { CountInput, Field } from '../../ui/Field';
import { attempt } from '../../ui/toasts';
import { chooseFilesToOpen } from './FilePicker';

export async function openScenarioFile(world: World): Promise<void> {
  const [path] = await chooseFilesToOpen('scenario');
  if (path === undefined) return;
  const source = await readScenarioFile(path);
  requireScenario(source, world);
  rememberScenarioFile(source);
  choose(world, { scenario: source.file });
}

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
        onClick={() => navigate({ to: 'scenario', world, option: chosen })}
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

/** The window lists every episode. The command line takes more. */
const MOST_EPISODES = 100_000;

/** Tests and comparisons share these, so an episode's number means the same in both. */
export function EpisodeFields({ world }: { readonly world: World }): ReactNode {
  const episodes = useChoice(world, 'episodes');
  const { seed } = usePreferences();
  return (
    <>
      <Field label="Episodes" inline>
        <CountInput
          value={episodes}
          least={1}
          greatest={MOST_EPISODES}
          width={66}
          onChange={(value) => choose(world, { episodes: value })}
        />
      </Field>
      <Field label="Seed" inline>
        <CountInput
          value={seed}
          least={0}
          greatest={GREATEST_SEED}
          width={52}
          onChange={(value) => usePreferences.setState({ seed: value })}
        />
      </Field>
    </>
  );
}
