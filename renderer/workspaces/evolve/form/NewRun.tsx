import { Sprout } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';

import { presetNamed } from '#core/evolution/problem';
import type { Problem } from '#core/evolution/search';
import { strategyFor } from '#core/evolution/strategy';
import { WORLDS } from '#core/worlds/registry';
import type { World } from '#core/worlds/world';

import { CommandButton } from '../../../commands/controls';
import { service } from '../../../connection/service';
import { onBackend } from '../../../state/backend';
import { chosenScenario, refreshScenarioFiles, useScenarios } from '../../../state/scenarios';
import { Select } from '../../../ui/Field';
import { attempt } from '../../../ui/toasts';
import { RUN_COMMANDS } from '../commands';
import { BackendFields, NameField, ScenarioField, SearchSettingFields } from './CommonFields';
import { FunctionFields } from './FunctionFields';
import { planOf, requestOf, usualName, worldOfForm } from './plan';
import { SearchFields } from './SearchFields';
import { SeedList } from './SeedFields';
import { rereadSeeds } from './seeds';
import { type Length, StartForm } from './StartForm';
import { setForm, useRunForm } from './state';
import { SuiteFields } from './SuiteFields';

async function startRun(world: World): Promise<{ id: number }> {
  // Either may have been saved in another program a moment ago.
  await Promise.all([rereadSeeds(), refreshScenarioFiles()]);
  const request = requestOf(useRunForm.getState(), chosenScenario(world));
  return onBackend((where) => service.runs.start({ ...request, ...where }));
}

export function NewRun(): ReactNode {
  const form = useRunForm();
  const world = worldOfForm(form);
  const { scenario } = useScenarios(world).chosen;
  const plan = useMemo(() => planOf(form, scenario), [form, scenario]);
  const { problem, settled } = plan;
  useEffect(() => attempt(rereadSeeds), []);

  return (
    <StartForm
      label="New run"
      icon={Sprout}
      plan={plan}
      length={problem && lengthOf(problem, form.repeats)}
      warnings={[...scenario.warnings, ...(problem?.warnings ?? [])]}
      start={() => startRun(world)}
      header={
        <>
          <h2 className="grow">New run</h2>
          <CommandButton command={RUN_COMMANDS.resetForm} />
          <CommandButton command={RUN_COMMANDS.openRunFile} />
          <CommandButton command={RUN_COMMANDS.saveRunFile} />
        </>
      }
    >
      <div key={form.edition} className="run-form grow scroll">
        <SeedList seeds={form.seeds} problem={problem} />
        {form.seeds.length === 0 && <WorldField world={world} />}
        <ScenarioField world={world} />
        <h3 className="caption wide heads">Search</h3>
        <SearchFields form={form} settled={settled} />
        <NameField
          name={form.name}
          usual={usualName(form, scenario)}
          onChange={(name) => setForm({ name })}
        />
        <div className="wide">
          <FunctionFields
            vocabulary={world.vocabulary}
            functions={settled.functions}
            team={settled.team}
          />
          <SuiteFields world={world} form={form} />
          <BackendFields />
          <SearchSettingFields
            owner="preset"
            searchSettings={presetNamed(form.preset).searchSettings}
            search={form.search}
            onChange={(search) => setForm({ search })}
          />
        </div>
      </div>
    </StartForm>
  );
}

function lengthOf(problem: Problem, runs: number): Length {
  const { search, champion } = strategyFor(problem).mostEpisodes();
  const episodes = { search: runs * search, champion: runs * champion };
  return { runs, generations: problem.settings.generations, episodes };
}

/** For a run without seeds. Functions and scenarios belong to one world, so a change drops them. */
function WorldField({ world }: { readonly world: World }): ReactNode {
  return (
    <div className="wide">
      <Select
        label="World"
        options={WORLDS.map(({ title, vocabulary }) => [vocabulary.world, title])}
        value={world.vocabulary.world}
        onChange={(to) => setForm({ world: to, functions: undefined, alsoTrainOn: [], testOn: [] })}
      />
    </div>
  );
}
