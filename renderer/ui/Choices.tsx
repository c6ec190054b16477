import { type ReactNode, useId } from 'react';

interface ChoicesProps<Value extends string> {
  readonly label: string;
  readonly options: readonly (readonly [value: Value, content: ReactNode])[];
  readonly chosen: Value | undefined;
  readonly onChoose: (value: Value) => void;
}

/** A few answers side by side, of which one may be chosen. */
export function Choices<Value extends string>(props: ChoicesProps<Value>): ReactNode {
  const { label, options, chosen, onChoose } = props;
  const name = useId();
  return (
    <div className="choices" role="radiogroup" aria-label={label}>
      {options.map(([value, content]) => (
        <label key={value} className="button">
          <input
            type="radio"
            name={name}
            checked={value === chosen}
            onChange={() => onChoose(value)}
          />
          {content}
        </label>
      ))}
    </div>
  );
}
