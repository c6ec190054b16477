import { type ReactNode, useEffect } from 'react';

import { draftText, valueAt } from '#core/worlds/files/editing';
import { keysOf } from '#core/worlds/files/reading';

import { useWorldState } from '../../state/worlds';
import { Button } from '../../ui/Button';
import { adapterFor, setField, update, useEditing } from './editing';
import { Health } from './Health';

/** In place of a map, for a user's world: the scenario's file as it would be saved. */
export function FilePane(): ReactNode {
  const { adapter, draft, home, defaults } = useEditing();
  const { world } = useWorldState(adapter.world.name);
  // The form follows the settings that the vocabulary declares.
  useEffect(() => {
    if (world && world !== useEditing.getState().adapter.world)
      update({ adapter: adapterFor(world) });
  }, [world, adapter]);
  const strays = keysOf(draft['settings']).filter(
    (name) => valueAt(defaults, ['settings', name]) === undefined,
  );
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
            onClick={() => setField(['settings', name], undefined)}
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
    </section>
  );
}
