import { X } from 'lucide-react';
import type { ReactNode } from 'react';

import { RUN_SETTINGS } from '#core/evolution/run-settings';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { sameJson } from '#core/worlds/files/editing';
import { portableScenario } from '#core/worlds/own/scenario-file';
import type { World } from '#core/worlds/world';

import { chooseFilesToOpen } from '../../../panes/pickers/FilePicker';
import { scenarioGroups } from '../../../panes/pickers/ScenarioSelect';
import {
  readScenarioFile,
  rememberScenarioFile,
  requireScenario,
  useScenarios,
} from '../../../state/scenarios';
import { IconButton } from '../../../ui/Button';
import { attempt } from '../../../ui/toasts';
import { Disclosure } from './CommonFields';
import { type RunForm, setForm, useRunForm } from './state';

type Suite = 'alsoTrainOn' | 'testOn';

const FROM_FILE = ':file';

export function SuiteFields({
  world,
  form,
}: {
  readonly world: World;
  readonly form: RunForm;
}): ReactNode {
  const { alsoTrainOn, testOn } = form;
  const gist = [
    ...(alsoTrainOn.length > 0 ? [`${alsoTrainOn.length} to train on`] : []),
    ...(testOn.length > 0 ? [`${testOn.length} to test on`] : []),
  ];
  return (
    <Disclosure title="More scenarios" gist={gist.join(', ') || 'none'}>
      <ScenarioList world={world} suite="alsoTrainOn">
        They take turns with the first, episode by episode.
      </ScenarioList>
      <ScenarioList world={world} suite="testOn">
        Selection never sees them. The champion is scored on each.
      </ScenarioList>
    </Disclosure>
  );
}

/** Of the `json`s of two scenarios, which different versions of a user's world may have written. */
function isSame(a: string, b: string): boolean {
  return sameJson(portableScenario(a), portableScenario(b));
}

function add(world: World, suite: Suite, source: SourceFile): void {
  const { json } = requireScenario(source, world);
  const others = useRunForm.getState()[suite].filter(({ text }) => !isSame(text, json));
  setForm({ [suite]: [...others, { file: source.file, text: json }] });
}

async function addFiles(world: World, suite: Suite): Promise<void> {
  const paths = await chooseFilesToOpen('scenario');
  for (const source of await Promise.all(paths.map((path) => readScenarioFile(path)))) {
    add(world, suite, source);
    rememberScenarioFile(source);
  }
}

/** One that this world cannot read goes by its file, and the form says what is wrong with it. */
function nameOf(world: World, source: SourceFile): string {
  try {
    return world.parseScenario(source).name;
  } catch {
    return source.file;
  }
}

interface ScenarioListProps {
  readonly world: World;
  readonly suite: Suite;
  readonly children: ReactNode;
}

function ScenarioList({ world, suite, children }: ScenarioListProps): ReactNode {
  const { label } = RUN_SETTINGS[suite];
  const sources = useRunForm((form) => form[suite]);
  const { options, chosen } = useScenarios(world);
  const offered = options.filter(
    ({ key, scenario }) =>
      key !== chosen.key && !sources.some(({ text }) => isSame(text, scenario.json)),
  );
  const choose = (wanted: string): unknown => {
    const option = offered.find(({ key }) => key === wanted);
    if (!option) return addFiles(world, suite);
    return add(world, suite, { file: option.key, text: option.scenario.json });
  };
  return (
    <div className="field">
      <span className="field-label">{label}</span>
      {sources.map((source, place) => {
        const name = nameOf(world, source);
        return (
          // oxlint-disable-next-line react/no-array-index-key -- a run file may list one twice
          <div key={place} className="row suite-entry">
            <span className="grow ellipsis">{name}</span>
            <IconButton
              icon={X}
              label={`Remove ${name}`}
              onClick={() => setForm({ [suite]: sources.toSpliced(place, 1) })}
            />
          </div>
        );
      })}
      <select
        className="input"
        aria-label={label}
        value=""
        onChange={({ target }) => attempt(() => choose(target.value))}
      >
        <option value="" hidden>
          Add a scenario…
        </option>
        {scenarioGroups(offered)}
        <option value={FROM_FILE}>Choose a file…</option>
      </select>
      <p className="faint">{children}</p>
    </div>
  );
}
