import { FolderOpen, SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';

import type { CountKey } from '#core/evolution/run-settings';
import { strategyFor } from '#core/evolution/strategy';
import { genesOf, geneText, rangeText } from '#core/evolution/tuning/genes';
import { tunerNamed, TUNERS } from '#core/evolution/tuning/problem';
import type { TuningProblem } from '#core/evolution/tuning/tuner';
import type { Program } from '#core/language/program/program';

import { service } from '../../../connection/service';
import { KeepTests } from '../../../panes/runs/seed';
import { onBackend } from '../../../state/backend';
import { openWorld } from '../../../state/consent';
import type { OpenDocument } from '../../../state/documents/document';
import { activeIn, documentWithId, useDocuments } from '../../../state/documents/store';
import { chosenScenario, refreshScenarioFiles, useScenarios } from '../../../state/scenarios';
import { testsToKeep } from '../../../state/testing/files';
import { useWorld } from '../../../state/worlds';
import { Button, IconButton } from '../../../ui/Button';
import { Field, Select } from '../../../ui/Field';
import { Empty } from '../../../ui/notices';
import {
  BackendFields,
  Disclosure,
  NameField,
  ScenarioField,
  SearchSettingFields,
} from '../form/CommonFields';
import { CountField } from '../form/CountField';
import { type Length, StartForm } from '../form/StartForm';
import {
  pausesText,
  planOf,
  requestOf,
  setTuningForm,
  type TuningForm,
  useTuningForm,
  usualName,
} from './form';
import { pickTreeToTune, rememberTab } from './tuned-tab';
import './tuning.css';

async function startTuning(
  form: TuningForm,
  asked: OpenDocument,
): Promise<{ id: number } | undefined> {
  // It may have been saved in another program a moment ago.
  await refreshScenarioFiles();
  const world = await openWorld(asked.parsed);
  if (!world) return undefined;
  // An example's tab has now moved to its copy.
  const document = documentWithId(asked.id) ?? asked;
  const untested = requestOf(form, document, chosenScenario(world));
  const tests = form.keepsTests ? await testsToKeep(document, world) : undefined;
  const request = { ...untested, tree: { ...untested.tree, tests } };
  const { id } = await onBackend((where) => service.runs.tune({ ...request, ...where }));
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
      <Button look="primary" label="Choose a tree…" action={pickTreeToTune} />
    </Empty>
  );
}

function Form({ document }: { readonly document: OpenDocument }): ReactNode {
  const form = useTuningForm();
  const world = useWorld(document.parsed);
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
          <IconButton icon={FolderOpen} label="Choose another tree…" action={pickTreeToTune} />
        </>
      }
    >
      <div className="run-form grow scroll">
        <ScenarioField world={world} />
        <h3 className="caption wide heads">Search</h3>
        <MethodFields form={form} trees={document.parsed.trees.length} />
        <NameField
          name={form.name}
          usual={usualName(document, scenario)}
          onChange={(name) => setTuningForm({ name })}
        />
        <div className="wide">
          <GeneFields program={document.shown} locked={form.locked} />
          <KeepTests
            tree={{ ...document, tests: form.keepsTests }}
            onChange={(keepsTests) => setTuningForm({ keepsTests })}
          />
          <BackendFields />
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

interface MethodFieldsProps {
  readonly form: TuningForm;
  /** How many the file holds, which is the size of the team unless another is set. */
  readonly trees: number;
}

function MethodFields({ form, trees }: MethodFieldsProps): ReactNode {
  const values = { ...form, team: form.team ?? Math.max(1, trees) };
  const count = (key: CountKey & keyof TuningForm): ReactNode => (
    <CountField of={key} value={values[key]} onChange={(to) => setTuningForm({ [key]: to })} />
  );
  return (
    <>
      <Select
        label="Method"
        options={TUNERS.map(({ name, title }) => [name, title])}
        value={form.method}
        onChange={(method) => setTuningForm({ method, search: {}, pauses: undefined })}
      />
      {count('population')}
      <p className="wide faint follows">{tunerNamed(form.method).summary}</p>
      {count('generations')}
      <Field label="Pause before">
        <input
          className="input figure"
          title="Generations, numbered from 0, with commas between them"
          placeholder="Never"
          value={pausesText(form)}
          onChange={({ target }) => setTuningForm({ pauses: target.value })}
        />
      </Field>
      {count('team')}
      {count('seed')}
      {count('championEpisodes')}
    </>
  );
}

interface GeneFieldsProps {
  readonly program: Program;
  readonly locked: readonly string[];
}

function GeneFields({ program, locked }: GeneFieldsProps): ReactNode {
  const genes = genesOf(program);
  if (genes.length === 0) return null;
  const free = genes.filter(({ name }) => !locked.includes(name)).length;
  return (
    <Disclosure title="Genes" gist={`${free} of ${genes.length} tuned`}>
      <p className="faint">One that is not ticked is locked at its written value.</p>
      <div className="gene-fields">
        {genes.map((gene) => (
          <label key={gene.name} className="row">
            <input
              type="checkbox"
              aria-label={gene.name}
              checked={!locked.includes(gene.name)}
              onChange={({ target }) =>
                setTuningForm({
                  locked: target.checked
                    ? locked.filter((each) => each !== gene.name)
                    : [...locked, gene.name],
                })
              }
            />
            <span className="grow ellipsis" title={gene.name}>
              {gene.name}
            </span>
            <span className="faint figure">
              {locked.includes(gene.name) ? geneText(gene, gene.value) : rangeText(gene)}
            </span>
          </label>
        ))}
      </div>
    </Disclosure>
  );
}
