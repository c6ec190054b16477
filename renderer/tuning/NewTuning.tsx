import { FolderOpen, SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';

import { strategyFor } from '#core/evolution/strategy';
import { tunerNamed } from '#core/evolution/tuning/problem';
import type { TuningProblem } from '#core/evolution/tuning/tuner';
import { worldOrUsual } from '#core/worlds/registry';

import { service } from '../connection/service';
import type { OpenDocument } from '../documents/document';
import { activeIn, useDocuments } from '../documents/store';
import { NameField, ScenarioField } from '../runs/form/CommonFields';
import { SearchSettingFields } from '../runs/form/SearchSettingFields';
import { type Length, StartForm } from '../runs/form/StartForm';
import { VenueFields } from '../runs/form/VenueFields';
import { atVenue } from '../runs/venue';
import { chosenScenario, refreshScenarioFiles, useScenarios } from '../scenarios/store';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { attempt } from '../ui/toasts';
import { pickTreeToTune } from './commands';
import { GeneFields } from './GeneFields';
import { MethodFields } from './MethodFields';
import { planOf, requestOf, usualName } from './plan';
import { setTuningForm, type TuningForm, useTuningForm } from './state';
import { rememberTab } from './tuned-tab';
import './tuning.css';

async function startTuning(form: TuningForm, document: OpenDocument): Promise<{ id: number }> {
  // It may have been saved in another program a moment ago.
  await refreshScenarioFiles();
  const request = requestOf(form, document, chosenScenario(worldOrUsual(document.parsed)));
  const { id } = await atVenue((where) => service.runs.tune({ ...request, ...where }));
  rememberTab(await service.runs.get({ id }), document.id);
  return { id };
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
  const world = worldOrUsual(document.parsed);
  const { scenario } = useScenarios(world).chosen;
  const plan = useMemo(() => planOf(form, document, scenario), [form, document, scenario]);
  return (
    <StartForm
      label="New tuning"
      icon={SlidersHorizontal}
      plan={plan}
      length={plan.problem && lengthOf(plan.problem)}
      warnings={scenario.warnings}
      start={() => startTuning(form, document)}
      header={
        <>
          <h2 className="grow ellipsis">Tune {document.name}</h2>
          <Button
            look="icon"
            icon={FolderOpen}
            label="Choose another tree…"
            onClick={() => attempt(pickTreeToTune)}
          />
        </>
      }
    >
      <div className="run-form grow scroll">
        <ScenarioField world={world} />
        <h3 className="caption wide leads">Search</h3>
        <MethodFields form={form} trees={document.parsed.trees.length} />
        <NameField
          name={form.name}
          usual={usualName(document, scenario)}
          onChange={(name) => setTuningForm({ name })}
        />
        <div className="wide">
          <GeneFields program={document.shown} locked={form.locked} />
          <VenueFields />
          <SearchSettingFields
            owner="method"
            searchSettings={tunerNamed(form.method).searchSettings}
            search={form.search}
            onChange={(search) => setTuningForm({ search })}
          />
        </div>
      </div>
    </StartForm>
  );
}

function lengthOf(problem: TuningProblem): Length {
  const { preset, search, generations } = problem.settings;
  const runs = tunerNamed(preset).populations(search);
  return { runs, generations, episodes: strategyFor(problem).mostEpisodes() };
}
