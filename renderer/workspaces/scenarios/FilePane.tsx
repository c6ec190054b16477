import { Fragment, type ReactNode, useEffect } from 'react';

import { draftText, valueAt, withValue } from '#core/worlds/files/editing';
import { keysOf } from '#core/worlds/files/reading';

import { useWorldState } from '../../state/worlds';
import { Button } from '../../ui/Button';
import { adapterFor, edit, update, useEditing } from './editing';
import { Health } from './Health';
import { Samples } from './Samples';

/** The parts of a file that name settings. */
const SECTIONS = ['settings', 'ranges'];

/** In place of a map, for a user's world: the scenario's file as it would be saved, and any samples. */
export function FilePane(): ReactNode {
  const { adapter, draft, home, defaults } = useEditing();
  const { world } = useWorldState(adapter.world.name);
  // The form follows the settings that the vocabulary declares.
  useEffect(() => {
    if (world && world !== useEditing.getState().adapter.world)
      update({ adapter: adapterFor(world) });
  }, [world, adapter]);
  const strays = [...new Set(SECTIONS.flatMap((section) => keysOf(draft[section])))].filter(
    (name) => valueAt(defaults, ['settings', name]) === undefined,
  );
  const remove = (name: string): void =>
    edit(SECTIONS.reduce((rest, section) => withValue(rest, [section, name], undefined), draft));
  const ranged = keysOf(adapter.tidied(draft)['ranges']);
  const isBare = keysOf(defaults['settings']).length === 0;
  return (
    <section className="pane scenario-file" aria-label="Scenario file">
      <header className="pane-header">
        <h2 className="grow">File</h2>
        {strays.map((name) => (
          <Button
            key={name}
            label={`Remove ${name}`}
            hint="The world no longer has this setting."
            onClick={() => remove(name)}
          />
        ))}
      </header>
      <Health />
      <pre className="code scroll" tabIndex={0} aria-label="Its text">
        {draftText(adapter.tidied(draft), home.text ?? undefined)}
      </pre>
      <p className="faint">
        {isBare
          ? `${adapter.world.title} has no settings yet. Those that you declare under "settings" in its vocabulary appear in the form, and are given to its simulator.`
          : 'The file holds only what differs from the vocabulary’s defaults.'}
      </p>
      {ranged.length > 0 && (
        <Samples>
          {({ file }) => (
            <dl>
              {ranged.map((name) => (
                <Fragment key={name}>
                  <dt className="faint ellipsis">{name}</dt>
                  <dd className="figure ellipsis">{String(valueAt(file, ['settings', name]))}</dd>
                </Fragment>
              ))}
            </dl>
          )}
        </Samples>
      )}
    </section>
  );
}
