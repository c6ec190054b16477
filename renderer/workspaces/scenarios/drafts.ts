import { z } from 'zod';

import { onUsedFileChange, readUsed } from '../../state/documents/used-files';
import { choicesFor, usePreferences } from '../../state/preferences';
import { EDITED, offerEdited } from '../../state/scenarios';
import { keepSingleDraft } from '../../state/storage/single-drafts';
import { viewOf } from '../../worlds/registry';
import { derived, fileNameOf, isChanged, locationOf, update, useEditing } from './editing';

const Fields = z.record(z.string(), z.unknown());

const StoredDraft = z.object({
  world: z.string(),
  home: z.object({
    origin: z.string(),
    path: z.string().nullable(),
    revision: z.string().nullable(),
    text: z.string().nullable(),
  }),
  draft: Fields,
  clean: Fields,
  sound: Fields,
});

function storedForm(): z.infer<typeof StoredDraft> {
  const { adapter, home, draft, clean, sound } = useEditing.getState();
  return { world: adapter.world.vocabulary.world, home, draft, clean, sound };
}

/** The scenario select lists the editor's scenario while it is chosen, or is nowhere else. */
function offer(): void {
  const { adapter, home, sound, validation, unsaved } = useEditing.getState();
  const wanted = unsaved || choicesFor(adapter.world).scenario === EDITED;
  offerEdited(
    wanted
      ? (validation.scenario ?? adapter.validate(sound, locationOf(home), readUsed).scenario)
      : undefined,
  );
}

/** Reopens the editor's scenario as it was left, and keeps it stored and on offer from now on. */
export function restoreScenarioDraft(): void {
  const changed = keepSingleDraft({
    name: 'scenario-draft',
    workspace: 'scenarios',
    schema: StoredDraft,
    read: storedForm,
    show: ({ world, ...rest }) =>
      useEditing.setState(
        derived({ adapter: viewOf(world).scenarios, ...rest, undo: [], redo: [] }),
        true,
      ),
    describe: ({ world, home, draft, clean }) =>
      isChanged(viewOf(world).scenarios, draft, clean)
        ? `The scenario ${fileNameOf(home)}`
        : undefined,
  });
  offer();
  useEditing.subscribe(() => {
    changed();
    offer();
  });
  usePreferences.subscribe((now, before) => {
    const { world } = useEditing.getState().adapter;
    if (choicesFor(world, now).scenario !== choicesFor(world, before).scenario) offer();
  });
  onUsedFileChange(() => update({}));
  addEventListener('beforeunload', (event) => {
    if (useEditing.getState().unsaved) event.preventDefault();
  });
}
