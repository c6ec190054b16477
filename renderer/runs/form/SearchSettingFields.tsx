import { RotateCcw } from 'lucide-react';
import { type ReactNode, useId } from 'react';

import type { SearchSetting, SearchSettings, SearchValues } from '#core/evolution/search-settings';
import { grouped } from '#core/wording';

import { Button } from '../../ui/Button';
import { DecimalInput } from './DecimalInput';
import { Disclosure } from './Disclosure';

interface DialFieldsProps {
  /** What the settings belong to. */
  readonly owner: 'preset' | 'method';
  readonly searchSettings: SearchSettings;
  readonly search: SearchValues;
  readonly onChange: (search: SearchValues) => void;
}

export function SearchSettingFields(props: DialFieldsProps): ReactNode {
  const { owner, search, onChange } = props;
  const searchSettings = Object.entries(props.searchSettings);
  const turned = searchSettings.filter(
    ([key, { initial }]) => (search[key] ?? initial) !== initial,
  ).length;
  const turn = (key: string, value: number | undefined): void => {
    const { [key]: _old, ...others } = search;
    onChange(value === undefined ? others : { ...others, [key]: value });
  };
  return (
    <Disclosure
      title="Advanced"
      gist={turned > 0 ? `${turned} changed` : `as the ${owner} has them`}
    >
      {searchSettings.map(([key, setting]) => (
        <DialField
          key={key}
          setting={setting}
          value={search[key]}
          onChange={(to) => turn(key, to)}
        />
      ))}
      <Button
        icon={RotateCcw}
        label={`Reset all to the ${owner}`}
        blocked={turned > 0 ? undefined : 'None has been changed.'}
        onClick={() => onChange({})}
      />
    </Disclosure>
  );
}

interface DialFieldProps {
  readonly setting: SearchSetting;
  readonly value: number | undefined;
  readonly onChange: (value: number | undefined) => void;
}

function DialField({ setting, value, onChange }: DialFieldProps): ReactNode {
  const { label, help, initial, least, greatest, whole } = setting;
  const id = useId();
  return (
    <div className="setting">
      <label htmlFor={id}>{label}</label>
      {value !== undefined && (
        <Button
          look="icon"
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
