import { CircleAlert, FolderOpen, SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';

import { messageOf } from '#core/errors';
import { tunerNamed } from '#core/evolution/tuning/problem';
import type { TuningProblem } from '#core/evolution/tuning/tuner';
import { counted } from '#core/wording';
import { worldOf } from '#core/worlds/registry';

import { service } from '../connection/service';
import type { OpenDocument } from '../documents/document';
import { activeIn, useDocuments } from '../documents/store';
import { DialFields } from '../runs/form/DialFields';
import { VenueFields } from '../runs/form/VenueFields';
import { refreshRuns } from '../runs/queries';
import { showRun } from '../runs/store';
import { atVenue } from '../runs/venue';
import { ScenarioSelect } from '../scenarios/ScenarioSelect';
import { chosenScenario, refreshScenarioFiles, useScenarios } from '../scenarios/store';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { Field } from '../ui/Field';
import { attempt } from '../ui/toasts';
import { pickTreeToTune } from './commands';
import { GeneFields } from './GeneFields';
import { MethodFields } from './MethodFields';
import { planOf, requestOf, usualName } from './plan';
import { setTuningForm, type TuningForm, useTuningForm } from './state';
import { rememberTab } from './tuned-tab';
import './tuning.css';

async function startTuning(form: TuningForm, document: OpenDocument): Promise<void> {
  // It may have been saved in another program a moment ago.
  await refreshScenarioFiles();
  const request = requestOf(form, document, chosenScenario(worldOf(document.parsed)));
  const { id } = await atVenue((where) => service.runs.tune({ ...request, ...where }));
  rememberTab(id, document.id);
  await refreshRuns();
  showRun('evolve', id);
}

export function NewTuning(): ReactNode {
  const tab = useTuningForm((form) => form.tab);
  const document = useDocuments(
    (state) => state.documents.find(({ id }) => id === tab) ?? activeIn(state),
  );
  if (document) return <Form document={document} />;
  return (
    <Empty
      icon={SlidersHorizontal}
      title="No tree is open"
      advice="Tuning searches for the best values of a tree's params, and leaves its shape alone."
    >
      <Button look="primary" label="Choose a tree…" onClick={() => attempt(pickTreeToTune)} />
    </Empty>
  );
}

function Form({ document }: { readonly document: OpenDocument }): ReactNode {
  const form = useTuningForm();
  const world = worldOf(document.parsed);
  const { scenario } = useScenarios(world).chosen;
  const plan = useMemo(() => planOf(form, document, scenario), [form, document, scenario]);
  /** What the service said, which stands until the plan changes. */
  const [refused, setRefused] = useState<{ plan: typeof plan; reason: string }>();
  const [isStarting, setStarting] = useState(false);
  const refusal = plan.refusal ?? (refused?.plan === plan ? refused.reason : undefined);
  return (
    <form
      className="pane"
      aria-label="New tuning"
      onSubmit={(event) => {
        event.preventDefault();
        if (!plan.problem || isStarting) return;
        setRefused(undefined);
        setStarting(true);
        startTuning(form, document)
          .catch((error: unknown) => setRefused({ plan, reason: messageOf(error) }))
          .finally(() => setStarting(false));
      }}
    >
      <header className="pane-header run-form-header">
        <h2 className="grow ellipsis">Tune {document.name}</h2>
        <Button
          look="icon"
          icon={FolderOpen}
          label="Choose another tree…"
          onClick={() => attempt(pickTreeToTune)}
        />
      </header>
      <div className="run-form grow scroll">
        <div className="field wide">
          <h3 className="caption">Scenario</h3>
          <ScenarioSelect world={world} />
          <p className="faint">{scenario.description}</p>
        </div>
        <h3 className="caption wide leads">Search</h3>
        <MethodFields form={form} trees={document.parsed.trees.length} />
        <div className="wide">
          <Field label="Name">
            <input
              className="input"
              value={form.name}
              placeholder={usualName(document, scenario)}
              onChange={({ target }) => setTuningForm({ name: target.value })}
            />
          </Field>
        </div>
        <div className="wide">
          <GeneFields program={document.shown} locked={form.locked} />
          <VenueFields />
          <DialFields
            owner="method"
            dials={tunerNamed(form.method).dials}
            search={form.search}
            onChange={(search) => setTuningForm({ search })}
          />
        </div>
      </div>
      <footer className="run-form-footer">
        {refusal && (
          <p className="notice danger" role="alert">
            <CircleAlert /> {refusal}
          </p>
        )}
        <div className="row">
          <output className="grow faint figure" aria-label="Plan">
            {plan.problem && lengthText(plan.problem)}
          </output>
          <Button
            type="submit"
            look="primary"
            icon={SlidersHorizontal}
            label="Start"
            blocked={plan.problem ? undefined : 'Mend what is refused above first.'}
          />
        </div>
      </footer>
    </form>
  );
}

function lengthText({ settings }: TuningProblem): string {
  const { preset, population, search, generations } = settings;
  const tuner = tunerNamed(preset);
  const episodes = tuner.episodesPerGeneration(population, search) * generations;
  const runs = tuner.populations(search);
  const length = `${runs > 1 ? `${runs} runs of ` : ''}${counted(generations, 'generation')}`;
  return `${length}\nUp to ${counted(episodes, 'episode')}`;
}
