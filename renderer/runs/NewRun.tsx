import { Sprout } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { GREATEST_SEED } from '#core/analysis/episodes';
import { messageOf } from '#core/errors';
import { presetNamed, PRESETS } from '#core/evolution/problem';
import { printProgram } from '#core/language/print';
import { LIMITS } from '#core/limits';
import { counted, listed } from '#core/wording';
import { worldOf, WORLDS } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';

import { service } from '../connection/service';
import type { OpenDocument } from '../documents/document';
import { useDocuments } from '../documents/store';
import { ScenarioSelect } from '../scenarios/ScenarioSelect';
import { useScenarios } from '../scenarios/store';
import { whyUnplayable } from '../testing/playable';
import { Button } from '../ui/Button';
import { CountInput, Field } from '../ui/Field';
import { refreshRuns } from './queries';
import { type RunForm, showRun, useRunForm } from './store';

const MOST_GENERATIONS = 100_000;

async function startRun(
  form: RunForm,
  name: string,
  scenario: Scenario,
  seeds: readonly OpenDocument[],
): Promise<void> {
  const from = seeds.map((seed) => ({ name: seed.name, program: printProgram(seed.parsed) }));
  const { world } = scenario.world.vocabulary;
  const { id } = await service.runs.start({ ...form, name, world, scenario: scenario.json, from });
  await refreshRuns();
  showRun('evolve', id);
}

export function NewRun(): ReactNode {
  const form = useRunForm();
  const documents = useDocuments((state) => state.documents);
  const seeds = documents.filter(
    ({ id, parsed }) => form.from.includes(id) && !whyUnplayable(parsed),
  );
  const world = seeds[0] ? worldOf(seeds[0].parsed) : WORLDS[0];
  const { scenario } = useScenarios(world).chosen;
  const [refusal, setRefusal] = useState<string>();
  const usualName = `${scenario.name}, from ${seeds.length > 0 ? listed(seeds.map(({ name }) => name)) : 'scratch'}`;
  const episodes =
    presetNamed(form.preset).episodesPerGeneration(form.population, {}) * form.generations;
  const count = (
    label: string,
    key: 'team' | 'population' | 'generations' | 'seed',
    least: number,
    greatest: number,
  ): ReactNode => (
    <Field label={label}>
      <CountInput
        value={form[key]}
        least={least}
        greatest={greatest}
        onChange={(value) => useRunForm.setState({ [key]: value })}
      />
    </Field>
  );

  return (
    <form
      className="pane"
      aria-label="New run"
      onSubmit={(event) => {
        event.preventDefault();
        setRefusal(undefined);
        startRun(form, form.name.trim() || usualName, scenario, seeds).catch((error: unknown) =>
          setRefusal(messageOf(error)),
        );
      }}
    >
      <header className="pane-header">
        <h2>New run</h2>
      </header>
      <div className="run-form grow scroll">
        <SeedList documents={documents} from={form.from} />
        <div className="field wide">
          <span className="field-label">Scenario</span>
          <ScenarioSelect world={world} />
          <p className="faint">{scenario.description}</p>
        </div>
        <Field label="Search">
          <select
            className="input"
            value={form.preset}
            onChange={({ target }) => useRunForm.setState({ preset: target.value })}
          >
            {PRESETS.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </Field>
        <Field label="Functions">
          <select
            className="input"
            value={form.functions}
            onChange={({ target }) =>
              useRunForm.setState({ functions: target.value === 'all' ? 'all' : 'thesis' })
            }
          >
            <option>thesis</option>
            <option>all</option>
          </select>
        </Field>
        {count('Population', 'population', 2, LIMITS.population)}
        {count('Generations', 'generations', 1, MOST_GENERATIONS)}
        {count('Team size', 'team', 1, LIMITS.team)}
        {count('Random seed', 'seed', 0, GREATEST_SEED)}
        <div className="wide">
          <Field label="Name">
            <input
              className="input"
              value={form.name}
              placeholder={usualName}
              onChange={({ target }) => useRunForm.setState({ name: target.value })}
            />
          </Field>
        </div>
      </div>
      <footer className="run-form-footer">
        {refusal && (
          <p className="danger" role="alert">
            {refusal}
          </p>
        )}
        <div className="row">
          <span className="grow faint figure">{counted(episodes, 'episode')}</span>
          <Button type="submit" look="primary" icon={Sprout} label="Start" />
        </div>
      </footer>
    </form>
  );
}

function SeedList({
  documents,
  from,
}: {
  readonly documents: readonly OpenDocument[];
  readonly from: readonly string[];
}): ReactNode {
  return (
    <div className="field wide" role="group" aria-label="Start from">
      <span className="field-label">Start from</span>
      {documents.map(({ id, name, parsed }) => {
        const obstacle = whyUnplayable(parsed);
        return (
          <label key={id} className={obstacle ? 'row faint' : 'row'} title={obstacle}>
            <input
              type="checkbox"
              disabled={obstacle !== undefined}
              checked={from.includes(id) && !obstacle}
              onChange={({ target }) =>
                useRunForm.setState({
                  from: target.checked ? [...from, id] : from.filter((other) => other !== id),
                })
              }
            />
            <span className="ellipsis">{name}</span>
          </label>
        );
      })}
      <p className="faint">
        {documents.length > 0
          ? 'Ticked trees join the first generation. The rest of it is random.'
          : 'The first generation is random. Open a tree in Design to add it.'}
      </p>
    </div>
  );
}
