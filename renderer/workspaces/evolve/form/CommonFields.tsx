import { ChevronRight, RotateCcw } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { flushSync } from 'react-dom';

import { RUN_SETTINGS } from '#core/evolution/run-settings';
import type { SearchSetting, SearchSettings, SearchValues } from '#core/evolution/search-settings';
import { grouped } from '#core/wording';
import type { World } from '#core/worlds/world';

import { ScenarioSelect } from '../../../panes/pickers/ScenarioSelect';
import { chooseCluster, hideUrlPassword, useBackend } from '../../../state/backend';
import { askToOpen } from '../../../state/consent';
import { choose } from '../../../state/preferences';
import { useScenarios } from '../../../state/scenarios';
import { useWorldState } from '../../../state/worlds';
import { Button, IconButton } from '../../../ui/Button';
import { DecimalInput, Field } from '../../../ui/Field';

export function ScenarioField({ world }: { readonly world: World }): ReactNode {
  const { options, chosen } = useScenarios(world);
  const { scenario } = chosen;
  const family = options.find((each) => each.group === 'Built in' && each.scenario.family);
  return (
    <div className="field wide">
      <h3 className="caption">{RUN_SETTINGS.scenario.label}</h3>
      <ScenarioSelect world={world} familiesFirst />
      <p className="faint">{scenario.description}</p>
      {family && !scenario.family && (
        <div className="row">
          <p className="faint grow">A champion of one map may fail on others.</p>
          <Button
            label={`Use ${family.key}`}
            hint={family.scenario.description}
            onClick={() => choose(world, { scenario: family.key })}
          />
        </div>
      )}
      <Unsurveyed world={world} />
    </div>
  );
}

/** The usual settings for a user's world follow from a few episodes, which are not played unasked. */
function Unsurveyed({ world }: { readonly world: World }): ReactNode {
  const { standing, reason } = useWorldState(world.name);
  if (standing === 'ready') return null;
  if (standing === 'failed') return <p className="notice danger">{reason}</p>;
  return (
    <div className="row">
      <p className="faint grow">The usual settings may change once its simulator has run.</p>
      <Button
        label="Try it"
        hint="Play a few episodes, as Start would first do"
        blocked={standing === 'opening' ? reason : undefined}
        action={() => askToOpen(world)}
      />
    </div>
  );
}

interface NameFieldProps {
  readonly name: string;
  /** What the run is called if it is left empty. */
  readonly usual: string;
  readonly onChange: (name: string) => void;
}

export function NameField({ name, usual, onChange }: NameFieldProps): ReactNode {
  return (
    <div className="wide">
      <Field label={RUN_SETTINGS.name.label}>
        <input
          className="input"
          value={name}
          placeholder={usual}
          onChange={({ target }) => onChange(target.value)}
        />
      </Field>
    </div>
  );
}

interface DisclosureProps {
  readonly title: string;
  /** What it is set to, so that nothing is hidden while it is closed. */
  readonly gist?: string;
  readonly children: ReactNode;
}

/** Scrolls to as much as fits of the disclosure that holds an element. */
function reveal(element: Element): void {
  element.closest('details')?.scrollIntoView({ block: 'nearest' });
}

/** Settings that most runs leave alone, folded under their heading. */
export function Disclosure({ title, gist, children }: DisclosureProps): ReactNode {
  return (
    <details
      className="disclosure wide"
      aria-label={title}
      onToggle={({ currentTarget }) => currentTarget.open && reveal(currentTarget)}
    >
      <summary className="row">
        <ChevronRight />
        {title}
        <span className="grow faint ellipsis">{gist}</span>
      </summary>
      <div className="disclosure-body">{children}</div>
    </details>
  );
}

export function BackendFields(): ReactNode {
  const { isCluster, url, password } = useBackend();
  return (
    <Disclosure title="Machines" gist={isCluster ? 'a cluster' : 'this one'}>
      <Field label="Simulate on">
        <select
          className="input"
          value={isCluster ? 'cluster' : 'here'}
          onChange={({ target }) => {
            // The cluster's fields must be there before they can be scrolled to.
            flushSync(() => chooseCluster(target.value === 'cluster'));
            reveal(target);
          }}
        >
          <option value="here">This machine</option>
          <option value="cluster">A cluster, through Redis</option>
        </select>
      </Field>
      {isCluster && (
        <>
          <Field label="Redis URL">
            <input
              className="input"
              value={url}
              placeholder="redis://host:6379"
              autoComplete="off"
              spellCheck={false}
              onChange={({ target }) => useBackend.setState({ url: target.value })}
              onBlur={hideUrlPassword}
            />
          </Field>
          <Field label="Password">
            <input
              className="input"
              type="password"
              value={password}
              placeholder="If it has one; never saved"
              autoComplete="off"
              onChange={({ target }) => useBackend.setState({ password: target.value })}
            />
          </Field>
        </>
      )}
      <p className="faint">
        {isCluster && (
          <>
            On each machine, run <code>espalier worker --redis URL</code>.{' '}
          </>
        )}
        This choice also holds when you resume or extend a run, and never changes a result.
      </p>
    </Disclosure>
  );
}

interface SearchSettingFieldsProps {
  /** What the settings belong to. */
  readonly owner: 'preset' | 'method';
  readonly searchSettings: SearchSettings;
  readonly search: SearchValues;
  readonly onChange: (search: SearchValues) => void;
}

export function SearchSettingFields(props: SearchSettingFieldsProps): ReactNode {
  const { owner, search, onChange } = props;
  const searchSettings = Object.entries(props.searchSettings);
  const changed = searchSettings.filter(
    ([key, { initial }]) => (search[key] ?? initial) !== initial,
  ).length;
  const change = (key: string, value: number | undefined): void => {
    const { [key]: _old, ...others } = search;
    onChange(value === undefined ? others : { ...others, [key]: value });
  };
  return (
    <Disclosure
      title={RUN_SETTINGS.search.label}
      gist={changed > 0 ? `${changed} changed` : `as the ${owner} has them`}
    >
      {searchSettings.map(([key, setting]) => (
        <SettingField
          key={key}
          setting={setting}
          value={search[key]}
          onChange={(to) => change(key, to)}
        />
      ))}
      <Button
        icon={RotateCcw}
        label={`Reset all to the ${owner}`}
        blocked={changed > 0 ? undefined : 'None has been changed.'}
        onClick={() => onChange({})}
      />
    </Disclosure>
  );
}

interface SettingFieldProps {
  readonly setting: SearchSetting;
  readonly value: number | undefined;
  readonly onChange: (value: number | undefined) => void;
}

function SettingField({ setting, value, onChange }: SettingFieldProps): ReactNode {
  const { label, help, initial, least, greatest, whole } = setting;
  const id = useId();
  return (
    <div className="search-setting">
      <label htmlFor={id}>{label}</label>
      {value !== undefined && (
        <IconButton
          icon={RotateCcw}
          label={`Reset to ${initial}`}
          onClick={() => onChange(undefined)}
        />
      )}
      <DecimalInput
        id={id}
        aria-describedby={`${id}-help`}
        title={`From ${least} to ${grouped(greatest)}`}
        placeholder={String(initial)}
        value={value}
        unit={!whole && greatest <= 1 ? 'share' : undefined}
        isInRange={(to) => to >= least && to <= greatest && (!whole || Number.isInteger(to))}
        onChange={onChange}
      />
      <p id={`${id}-help`} className="faint">
        {help}
      </p>
    </div>
  );
}
