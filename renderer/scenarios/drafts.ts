import { z } from 'zod';

import { onUsedFileChange, readUsed } from '../documents/used-files';
import { usePreferences } from '../shell/preferences';
import { keepSingleDraft } from '../shell/single-drafts';
import { choicesFor } from '../shell/world-choices';
import { derived, fileNameOf, isChanged, locationOf, update, useEditing } from './editing';
import { EDITED, offerEdited } from './store';
import { kitFor } from './worlds';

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
  const { kit, home, draft, clean, sound } = useEditing.getState();
  return { world: kit.world.vocabulary.world, home, draft, clean, sound };
}

/** The scenario select lists the editor's scenario while it is chosen, or is nowhere else. */
function offer(): void {
  const { kit, home, sound, verdict, unsaved } = useEditing.getState();
  const wanted = unsaved || choicesFor(kit.world).scenario === EDITED;
  offerEdited(
    wanted
      ? (verdict.scenario ?? kit.judge(sound, locationOf(home), readUsed).scenario)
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
      useEditing.setState(derived({ kit: kitFor(world), ...rest, undo: [], redo: [] }), true),
    describe: ({ world, home, draft, clean }) =>
      isChanged(kitFor(world), draft, clean) ? `The scenario ${fileNameOf(home)}` : undefined,
  });
  offer();
  useEditing.subscribe(() => {
    changed();
    offer();
  });
  usePreferences.subscribe((now, before) => {
    const { world } = useEditing.getState().kit;
    if (choicesFor(world, now).scenario !== choicesFor(world, before).scenario) offer();
  });
  onUsedFileChange(() => update({}));
  addEventListener('beforeunload', (event) => {
    if (useEditing.getState().unsaved) event.preventDefault();
  });
}
