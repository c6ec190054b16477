import { Sprout } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';

import type { Problem } from '#core/evolution/search';
import { strategyFor } from '#core/evolution/strategy';

import { CommandButton } from '../../../commands/controls';
import { service } from '../../../connection/service';
import { withTests } from '../../../panes/runs/seed';
import { onBackend } from '../../../state/backend';
import { openWorld } from '../../../state/consent';
import { chosenScenario, refreshScenarioFiles, useScenarios } from '../../../state/scenarios';
import { usualWorld, useWorldState } from '../../../state/worlds';
import { attempt } from '../../../ui/toasts';
import { RUN_COMMANDS } from '../commands';
import { BackendFields, NameField, ScenarioField, SearchSettingFields } from './CommonFields';
import { FunctionFields } from './FunctionFields';
import { ObjectiveFields } from './ObjectiveFields';
import { type Plan, planOf, requestOf, searchSettingsOf, usualName, worldOfForm } from './plan';
import { SearchFields } from './SearchFields';
import { SeedList } from './SeedFields';
import { rereadSeeds } from './seeds';
import { type Length, StartForm } from './StartForm';
import { setForm, useRunForm } from './state';
import { SuiteFields } from './SuiteFields';
import { WorldField } from './WorldField';

async function startRun(): Promise<{ id: number } | undefined> {
  // Either may have been saved in another program a moment ago.
  await Promise.all([rereadSeeds(), refreshScenarioFiles()]);
  const world = await openWorld(worldOfForm(useRunForm.getState()));
  if (!world) return undefined;
  const form = useRunForm.getState();
  const request = await withTests(requestOf(form, chosenScenario(world)), form.seeds, world);
  return onBackend((where) => service.runs.start({ ...request, ...where }));
}

export function NewRun(): ReactNode {
  const form = useRunForm();
  const { world: found, reason } = useWorldState(worldOfForm(form));
  const world = found ?? usualWorld();
  const { scenario } = useScenarios(world).chosen;
  const missing = found ? undefined : reason;
  const plan = useMemo((): Plan => {
    const planned = planOf(form, scenario);
    return missing === undefined ? planned : { settled: planned.settled, refusal: missing };
  }, [form, scenario, missing]);
  const { problem, settled } = plan;
  useEffect(() => attempt(rereadSeeds), []);

  return (
    <StartForm
      label="New run"
      icon={Sprout}
      plan={plan}
      length={problem && lengthOf(problem, form.repeats)}
      warnings={[...scenario.warnings, ...(problem?.warnings ?? [])]}
      start={startRun}
      header={
        <>
          <h2 className="grow">New run</h2>
          <CommandButton command={RUN_COMMANDS.vary} />
          <CommandButton command={RUN_COMMANDS.resetForm} />
          <CommandButton command={RUN_COMMANDS.openRunFile} />
          <CommandButton command={RUN_COMMANDS.saveRunFile} />
        </>
      }
    >
      <div key={form.edition} className="run-form grow scroll">
        <SeedList seeds={form.seeds} problem={problem} />
        {form.seeds.length === 0 && <WorldField name={form.world ?? world.name} />}
        <ScenarioField world={world} />
        <h3 className="caption wide heads">Search</h3>
        <SearchFields form={form} settled={settled} />
        <NameField
          name={form.name}
          usual={usualName(form, scenario)}
          onChange={(name) => setForm({ name })}
        />
        <div className="wide">
          <ObjectiveFields scenario={scenario} objectives={form.objectives} />
          <FunctionFields
            vocabulary={world.vocabulary}
            functions={settled.functions}
            team={settled.team}
          />
          <SuiteFields world={world} form={form} />
          <BackendFields />
          <SearchSettingFields
            owner="preset"
            searchSettings={searchSettingsOf(form, scenario, plan)}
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
