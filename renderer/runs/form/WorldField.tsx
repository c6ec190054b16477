import type { ReactNode } from 'react';

import { WORLDS } from '#core/worlds/registry';
import type { World } from '#core/worlds/world';

import { Field } from '../../ui/Field';
import { setForm } from './state';

/** For a run without seeds. Functions and scenarios belong to one world, so a change drops them. */
export function WorldField({ world }: { readonly world: World }): ReactNode {
  return (
    <div className="wide">
      <Field label="World">
        <select
          className="input"
          value={world.vocabulary.world}
          onChange={({ target }) =>
            setForm({ world: target.value, functions: undefined, alsoTrainOn: [], testOn: [] })
          }
        >
          {WORLDS.map(({ title, vocabulary }) => (
            <option key={title} value={vocabulary.world}>
              {title}
            </option>
          ))}
        </select>
      </Field>
    </div>
  );
}
