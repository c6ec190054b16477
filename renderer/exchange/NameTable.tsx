import { type ReactNode, useId } from 'react';

import type { UnknownName } from '#core/formats/foreign-names';
import { counted } from '#core/wording';

interface NameTableProps {
  readonly names: readonly UnknownName[];
  readonly functions: readonly string[];
  readonly mapping: ReadonlyMap<string, string>;
  readonly onChange: (mapping: ReadonlyMap<string, string>) => void;
}

/** A file's unknown names, each with a field for one of ours. */
export function NameTable({ names, functions, mapping, onChange }: NameTableProps): ReactNode {
  const list = useId();
  return (
    <>
      <p className="soft">
        This world does not know {counted(names.length, 'name')}. Give each a function or a number.
      </p>
      <div className="import-names scroll">
        {names.map(({ name, lines, uses, children, nearest }) => (
          <label key={name}>
            <span className="code ellipsis" title={name}>
              {name}
            </span>
            <span
              className="faint ellipsis"
              title={`${lines.length > 1 ? 'Lines' : 'Line'} ${lines.join(', ')}`}
            >
              {children > 0 && `${counted(children, 'argument')} · `}
              {counted(uses, 'use')}, {lines.length > 1 ? 'from' : 'on'} line {lines[0]}
            </span>
            <input
              className="input"
              aria-label={`Read ${name} as`}
              list={list}
              spellCheck={false}
              placeholder={nearest && `${nearest}?`}
              value={mapping.get(name) ?? ''}
              onChange={({ target }) => onChange(new Map(mapping).set(name, target.value))}
            />
          </label>
        ))}
      </div>
      <datalist id={list}>
        {functions.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
