import { Gamepad2, Plus, RotateCcw, X } from 'lucide-react';
import { type ReactNode, type SubmitEvent, useState } from 'react';

import { messageOf, required } from '#core/errors';
import { LONGEST_PLAYER_NAME, type Scenario } from '#core/worlds/world';

import { ScenarioSelect, SeedInput } from '../../panes/pickers/ScenarioSelect';
import { pickPlayers } from '../../panes/pickers/TreePicker';
import type { Bot } from '../../panes/world/view';
import { useScenarios } from '../../state/scenarios';
import { Button, IconButton } from '../../ui/Button';
import { Choices } from '../../ui/Choices';
import { Checkbox, Field, Select } from '../../ui/Field';
import { WORLD_VIEWS } from '../../worlds/registry';
import { playModeOf } from './games';
import { beginGame } from './session';
import { companyOf, newGameOf, useSetup } from './setup';

const PLAYABLE = WORLD_VIEWS.flatMap(({ world, play }) => (play ? world : []));

export function NewGame(): ReactNode {
  const setup = useSetup();
  const world =
    PLAYABLE.find(({ vocabulary }) => vocabulary.world === setup.world) ?? required(PLAYABLE[0]);
  const { scenario } = useScenarios(world).chosen;
  const { summary, role, lengths } = playModeOf(world);
  // A refusal is shown only until the form changes.
  const [refusal, setRefusal] = useState<{ of: unknown[]; message: string }>();
  const start = (event: SubmitEvent): void => {
    event.preventDefault();
    try {
      beginGame(newGameOf(setup, scenario));
    } catch (error) {
      setRefusal({ of: [setup, scenario], message: messageOf(error) });
    }
  };
  return (
    <form className="pane" aria-label="New game" onSubmit={start}>
      <header className="pane-header">
        <h2>New game</h2>
      </header>
      <div className="sheet new-game">
        <section>
          <Choices
            label="World"
            options={PLAYABLE.map(({ vocabulary, title }) => [vocabulary.world, title])}
            chosen={world.vocabulary.world}
            onChoose={(name) => useSetup.setState({ world: name })}
          />
          <p className="soft">
            {summary} You see only what a tree in your seat would, and have the same actions.
          </p>
        </section>
        <div className="pairs">
          <div className="field">
            <span className="field-label">Scenario</span>
            <ScenarioSelect world={world} />
          </div>
          <Field label="Your name">
            <input
              className="input"
              maxLength={LONGEST_PLAYER_NAME}
              value={setup.player}
              onChange={({ target }) => useSetup.setState({ player: target.value })}
            />
          </Field>
          <SeedField />
          {lengths && (
            <Select
              label="Length"
              options={lengths}
              value={setup.seconds}
              onChange={(seconds) => useSetup.setState({ seconds })}
            />
          )}
        </div>
        <Company scenario={scenario} />
        {role === 'opponents' && <Blindness opponents={companyOf(setup, scenario).length} />}
        <div className="row">
          <Button type="submit" look="primary" icon={Gamepad2} label="Take your seat" />
          {refusal?.of.includes(setup) && refusal.of.includes(scenario) && (
            <p className="danger" role="alert">
              {refusal.message}
            </p>
          )}
        </div>
      </div>
    </form>
  );
}

function SeedField(): ReactNode {
  const seed = useSetup((setup) => setup.seed);
  return (
    <div className="field">
      <span className="field-label">Seed</span>
      <div className="row">
        <select
          className="input grow"
          aria-label="Kind of seed"
          value={seed === null ? 'new' : 'fixed'}
          onChange={() => useSetup.setState({ seed: seed === null ? 1 : null })}
        >
          <option value="new">A new one each game</option>
          <option value="fixed">Fixed</option>
        </select>
        {seed !== null && (
          <SeedInput
            label="at"
            value={seed}

            width={100}
            onChange={(value) => useSetup.setState({ seed: value })}
          />
        )}
      </div>
    </div>
  );
}

function Company({ scenario }: { readonly scenario: Scenario }): ReactNode {
  const setup = useSetup();
  const { world } = scenario;
  const company = companyOf(setup, scenario);
  const areOpponents = playModeOf(world).role === 'opponents';
  const [heading, adding] = areOpponents
    ? ['Opponents', 'Add an opponent']
    : ['Allies', 'Add an ally'];
  const change = (to: Bot[] | undefined): void =>
    useSetup.setState({ company: { ...setup.company, [world.vocabulary.world]: to } });
  const add = async (): Promise<void> => {
    const picked = await pickPlayers(world, adding);
    if (picked.length > 0)
      change([...company, ...picked.map(({ name, text }) => ({ name, tree: text }))]);
  };
  return (
    <section>
      <h3>{heading}</h3>
      <ul className="chips" aria-label={heading}>
        {company.map(({ name }, index) => (
          <li key={index}>
            <span className="ellipsis">{name}</span>
            <IconButton
              icon={X}
              label={`Remove ${name}`}
              onClick={() => change(company.toSpliced(index, 1))}
            />
          </li>
        ))}
      </ul>
      <div className="row">
        <Button
          icon={Plus}
          label={`${adding}…`}
          hint="It plays as it is now, whatever you edit later"
          action={add}
        />
        {areOpponents && setup.company[world.vocabulary.world] && (
          <Button
            look="quiet"
            icon={RotateCcw}
            label="Use the scenario’s own"
            onClick={() => change(undefined)}
          />
        )}
      </div>
    </section>
  );
}

function Blindness({ opponents }: { readonly opponents: number }): ReactNode {
  const { isBlind, drawn } = useSetup();
  return (
    <section>
      <Checkbox checked={isBlind} onChange={(isOn) => useSetup.setState({ isBlind: isOn })}>
        Hide who is who, and ask me afterwards which were human-like
      </Checkbox>
      {isBlind && opponents > 1 && (
        <Select
          label="Opponents who play"
          inline
          options={Array.from({ length: opponents }, (_, count) => [
            count,
            count === 0 ? 'All, in shuffled seats' : `${count}, drawn at random`,
          ])}
          value={drawn < opponents ? drawn : 0}
          onChange={(to) => useSetup.setState({ drawn: to })}
        />
      )}
      {isBlind && opponents === 1 && (
        <p className="soft">With one opponent you know who it is. Add more to draw from.</p>
      )}
    </section>
  );
}
