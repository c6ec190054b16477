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
  type ScenarioOption,
  useScenarios,
} from '../../state/scenarios';
import { IconButton } from '../../ui/Button';
import { InlineCount } from '../../ui/Field';
import { chooseFilesToOpen } from './FilePicker';

async function openScenarioFile(world: World): Promise<void> {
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
  familiesFirst,
}: {
  readonly world: World;
  readonly width?: number;
  /** Puts the built-in families at the top, as they are what a run had best train on. */
  readonly familiesFirst?: boolean;
}): ReactNode {
  const { options: all, chosen } = useScenarios(world);
  const leads = ({ group, scenario }: ScenarioOption): number =>
    Number(familiesFirst === true && group === 'Built in' && scenario.family !== undefined);
  const options = all.toSorted((a, b) => leads(b) - leads(a));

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
        {scenarioGroups(options, ({ key, scenario }) =>
          key === EDITED ? `${scenario.name} (edited)` : scenario.name,
        )}
      </select>
      <IconButton
        icon={Pencil}
        label="Edit the scenario"
        onClick={() => navigate({ to: 'scenario', world, option: chosen })}
      />
      <IconButton
        icon={FolderOpen}
        label="Open a scenario file…"
        action={() => openScenarioFile(world)}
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
      <InlineCount
        label="Episodes"
        value={episodes}
        least={1}
        greatest={MOST_EPISODES}
        width={66}
        onChange={(value) => choose(world, { episodes: value })}
      />
      <SeedInput
        value={seed}

        width={52}
        onChange={(value) => usePreferences.setState({ seed: value })}
      />
    </>
  );
}

export function SeedInput(props: {
  readonly label?: string;
  readonly value: number;
  readonly width?: number;
  readonly onChange: (seed: number) => void;
}): ReactNode {
  return <InlineCount label="Seed" least={0} greatest={GREATEST_SEED} {...props} />;
}

/** The options of a `select`, under the headings of their groups. */
export function scenarioGroups(
  options: readonly ScenarioOption[],
  nameOf = ({ scenario }: ScenarioOption): string => scenario.name,
): ReactNode {
  return [...new Set(options.map(({ group }) => group))].map((label) => (
    <optgroup key={label} label={label}>
      {options
        .filter(({ group }) => group === label)
        .map((option) => (
          <option key={option.key} value={option.key}>
            {nameOf(option)}
          </option>
        ))}
    </optgroup>
  ));
}
