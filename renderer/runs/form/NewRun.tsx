import { CircleAlert, Sprout, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';

import { messageOf } from '#core/errors';
import { presetNamed } from '#core/evolution/problem';
import type { RunSettings } from '#core/evolution/search';
import { counted } from '#core/wording';
import type { World } from '#core/worlds/world';

import { CommandButton } from '../../commands/CommandButton';
import { service } from '../../connection/service';
import { ScenarioSelect } from '../../scenarios/ScenarioSelect';
import { chosenScenario, refreshScenarioFiles, useScenarios } from '../../scenarios/store';
import { Button } from '../../ui/Button';
import { Field } from '../../ui/Field';
import { attempt } from '../../ui/toasts';
import { RUN_COMMANDS } from '../commands';
import { refreshRuns } from '../queries';
import { showRun } from '../store';
import { atVenue, useVenue } from '../venue';
import { DialFields } from './DialFields';
import { FunctionFields } from './FunctionFields';
import { planOf, requestOf, usualName, worldOfForm } from './plan';
import { SearchFields } from './SearchFields';
import { SeedList } from './SeedFields';
import { rereadSeeds } from './seeds';
import { type RunForm, setForm, useRunForm } from './state';
import { SuiteFields } from './SuiteFields';
import { VenueFields } from './VenueFields';
import { WorldField } from './WorldField';
import './form.css';

async function startRun(world: World): Promise<void> {
  // Either may have been saved in another program a moment ago.
  await Promise.all([rereadSeeds(), refreshScenarioFiles()]);
  const request = requestOf(useRunForm.getState(), chosenScenario(world));
  const { id } = await atVenue((where) => service.runs.start({ ...request, ...where }));
  await refreshRuns();
  showRun('evolve', id);
}

export function NewRun(): ReactNode {
  const form = useRunForm();
  const world = worldOfForm(form);
  const { scenario } = useScenarios(world).chosen;
  const plan = useMemo(() => planOf(form, scenario), [form, scenario]);
  const { problem, settled } = plan;
  /** What the service said, which stands until the form changes. */
  const [refused, setRefused] = useState<{ form: RunForm; reason: string }>();
  const [isStarting, setStarting] = useState(false);
  const refusal = plan.refusal ?? (refused?.form === form ? refused.reason : undefined);
  useEffect(() => attempt(rereadSeeds), []);
  useEffect(() => useVenue.subscribe(() => setRefused(undefined)), []);

  return (
    <form
      className="pane"
      aria-label="New run"
      onSubmit={(event) => {
        event.preventDefault();
        if (!problem || isStarting) return;
        setRefused(undefined);
        setStarting(true);
        startRun(world)
          .catch((error: unknown) =>
            setRefused({ form: useRunForm.getState(), reason: messageOf(error) }),
          )
          .finally(() => setStarting(false));
      }}
    >
      <header className="pane-header run-form-header">
        <h2 className="grow">New run</h2>
        <CommandButton command={RUN_COMMANDS.resetForm} />
        <CommandButton command={RUN_COMMANDS.openRunFile} />
        <CommandButton command={RUN_COMMANDS.saveRunFile} />
      </header>
      <div key={form.edition} className="run-form grow scroll">
        <SeedList seeds={form.seeds} problem={problem} />
        {form.seeds.length === 0 && <WorldField world={world} />}
        <div className="field wide">
          <h3 className="caption">Scenario</h3>
          <ScenarioSelect world={world} />
          <p className="faint">{scenario.description}</p>
        </div>
        <h3 className="caption wide leads">Search</h3>
        <SearchFields form={form} settled={settled} />
        <div className="wide">
          <Field label="Name">
            <input
              className="input"
              value={form.name}
              placeholder={usualName(form, scenario)}
              onChange={({ target }) => setForm({ name: target.value })}
            />
          </Field>
        </div>
        <div className="wide">
          <FunctionFields
            vocabulary={world.vocabulary}
            functions={settled.functions}
            team={settled.team}
          />
          <SuiteFields world={world} form={form} />
          <VenueFields />
          <DialFields
            owner="preset"
            dials={presetNamed(form.preset).dials}
            search={form.search}
            onChange={(search) => setForm({ search })}
          />
        </div>
      </div>
      <footer className="run-form-footer">
        {refusal && (
          <p className="notice danger" role="alert">
            <CircleAlert /> {refusal}
          </p>
        )}
        {[...new Set([...scenario.warnings, ...(problem?.warnings ?? [])])].map((warning) => (
          <p key={warning} className="notice soft">
            <TriangleAlert /> {warning}
          </p>
        ))}
        <div className="row">
          <output className="grow faint figure" aria-label="Plan">
            {problem && lengthText(problem.settings, form.repeats)}
          </output>
          <Button
            type="submit"
            look="primary"
            icon={Sprout}
            label="Start"
            blocked={problem ? undefined : 'Mend what is refused above first.'}
          />
        </div>
      </footer>
    </form>
  );
}

function lengthText(settings: RunSettings, repeats: number): string {
  const { preset, population, search, generations } = settings;
  const episodes = presetNamed(preset).episodesPerGeneration(population, search) * generations;
  const runs = repeats > 1 ? `${repeats} runs of ` : '';
  return `${runs}${counted(generations, 'generation')}\nUp to ${counted(episodes * repeats, 'episode')}`;
}
