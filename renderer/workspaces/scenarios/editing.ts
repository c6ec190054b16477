import { z } from 'zod';
import { create } from 'zustand';

import { required } from '#core/errors';
import type { Rows } from '#core/grid/drawing';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { baseName } from '#core/wording';
import {
  type Fault,
  type JsonObject,
  merged,
  sameJson,
  type ScenarioJson,
} from '#core/worlds/files/editing';
import { declaredWorld, ownWorldOf } from '#core/worlds/own/world';
import type { World } from '#core/worlds/world';

import type { ScenarioAdapter, SettingsAdapter, Validation } from '../../panes/world/view';
import { onUsedFileChange, readUsed } from '../../state/documents/used-files';
import { choicesFor, usePreferences } from '../../state/preferences';
import { EDITED, offerEdited } from '../../state/scenarios';
import { keepSingleDraft } from '../../state/storage/storage';
import { viewOf, WORLD_VIEWS } from '../../worlds/registry';
import { ownAdapter } from './own-adapter';

/** Where a draft came from, and where it is saved. */
interface Home {
  /** The key of the option that it was opened from, or saved as. */
  readonly origin: string;
  readonly path: string | null;
  readonly revision: string | null;
  /** The file as last read or written, whose comments a save keeps. */
  readonly text: string | null;
}

/** The one scenario that is open in the editor, with all that follows from it. */
export interface Editing {
  readonly adapter: SettingsAdapter;
  readonly home: Home;
  readonly draft: ScenarioJson;
  /** The draft as it was last opened or saved. */
  readonly clean: ScenarioJson;
  /** The latest draft without faults, which is the one that tests play. */
  readonly sound: ScenarioJson;
  readonly defaults: JsonObject;
  readonly values: JsonObject;
  readonly rows: Rows;
  readonly validation: Validation;
  readonly unsaved: boolean;
  readonly undo: readonly ScenarioJson[];
  readonly redo: readonly ScenarioJson[];
  /** Edits that follow each other with the same gesture are one step. */
  readonly gesture?: object;
}

type Given = Omit<Editing, 'defaults' | 'values' | 'rows' | 'validation' | 'unsaved'>;

const MOST_STEPS = 500;
const MapRows = z.array(z.string());

export function adapterFor({ name, version }: World): SettingsAdapter {
  return version ? ownAdapter(ownWorldOf(version)) : viewOf(name).scenarios;
}

export function hasMap(adapter: SettingsAdapter): adapter is ScenarioAdapter {
  return 'paints' in adapter;
}

export function isFamily({ values }: Editing): boolean {
  return values['family'] !== undefined;
}

/** For the map's editor, which is shown only in a world that has one. */
export function withMap(editing: Editing): Editing & { readonly adapter: ScenarioAdapter } {
  const { adapter } = editing;
  return { ...editing, adapter: required(hasMap(adapter) ? adapter : undefined, 'a map') };
}

/** The file from which any tree files that the draft names are found. */
function locationOf({ path, origin }: Home): string {
  return path ?? (/\.json$/i.test(origin) ? origin : 'untitled.json');
}

export function fileNameOf(home: Home): string {
  return baseName(locationOf(home));
}

function isChanged(adapter: SettingsAdapter, draft: ScenarioJson, from: ScenarioJson): boolean {
  return !sameJson(adapter.tidied(draft), adapter.tidied(from));
}

function derived(given: Given): Editing {
  const { adapter, home, draft, clean } = given;
  const defaults = adapter.defaults(draft);
  const values = merged(defaults, draft);
  const validation = adapter.validate(draft, locationOf(home), readUsed);
  return {
    ...given,
    sound: validation.scenario ? draft : given.sound,
    defaults,
    values,
    rows: hasMap(adapter) ? MapRows.parse(values['map']) : [],
    validation,
    unsaved: isChanged(adapter, draft, clean),
  };
}

export function opened(adapter: SettingsAdapter, draft: ScenarioJson, home: Home): Editing {
  return derived({ adapter, home, draft, clean: draft, sound: draft, undo: [], redo: [] });
}

export function openedBuiltIn(adapter: SettingsAdapter, name: string): Editing {
  return opened(adapter, adapter.extending(name), {
    origin: name,
    path: null,
    revision: null,
    text: null,
  });
}

export const useEditing = create<Editing>(() => {
  const { world, scenarios } = required(WORLD_VIEWS.find((view) => view.world.vocabulary.implicit));
  return openedBuiltIn(scenarios, world.scenarioNames[0]);
});

/** The editor's scenario as a user of tree files, so that these are watched. */
export function editedSource(): SourceFile {
  const { home, draft, sound } = useEditing.getState();
  return { file: locationOf(home), text: JSON.stringify([draft, sound]) };
}

export function update(changes: Partial<Given>): void {
  useEditing.setState((now) => derived({ ...now, ...changes }), true);
}

/** One undo step, or more of the last one if its gesture goes on. A change to nothing is no step. */
export function edit(draft: ScenarioJson, gesture?: object): void {
  const now = useEditing.getState();
  const same = (other: ScenarioJson | undefined): boolean =>
    other !== undefined && !isChanged(now.adapter, draft, other);
  if (same(now.draft)) return;
  if (gesture === undefined || gesture !== now.gesture) {
    update({ draft, gesture, undo: [...now.undo, now.draft].slice(-MOST_STEPS), redo: [] });
  } else if (same(now.undo.at(-1))) {
    update({ draft, gesture: undefined, undo: now.undo.slice(0, -1) });
  } else {
    update({ draft });
  }
}

export function setField(path: readonly string[], value: unknown, gesture?: object): void {
  const { adapter, draft } = useEditing.getState();
  edit(adapter.withSetting(draft, path, value), gesture);
}

export function setRows(rows: Rows, gesture?: object): void {
  setField(['map'], rows, gesture);
}

export function travel(way: 'undo' | 'redo'): void {
  const now = useEditing.getState();
  const draft = now[way].at(-1);
  if (!draft) return;
  const left = now[way].slice(0, -1);
  const history =
    way === 'undo'
      ? { undo: left, redo: [...now.redo, now.draft] }
      : { undo: [...now.undo, now.draft], redo: left };
  update({ draft, gesture: undefined, ...history });
}

/** The first fault in a field, or in an item of it. */
export function faultAt({ faults }: Validation, field: readonly string[]): Fault | undefined {
  return faults.find(({ path }) => field.every((key, depth) => path[depth] === key));
}

/** The reader's words as the end of a sentence. */
export function problemIn({ problem }: Fault): string {
  return /[.?]$/.test(problem) ? problem : `${problem}.`;
}

/** Why the draft can be neither saved nor played, if it has a fault. */
export function whyUnsound({ validation, adapter, draft }: Editing): string | undefined {
  const [fault] = validation.faults;
  if (!fault) return undefined;
  for (const { title, fields } of adapter.groups(draft)) {
    const field = fields.find(({ path }) => faultAt(validation, path) === fault);
    if (field) return `${title}: ${field.label} ${problemIn(fault)}`;
  }
  const subject = hasMap(adapter) ? `The ${fault.path[0]}` : `"${fault.path.at(-1)}"`;
  return `${subject} ${problemIn(fault)}`;
}

const Fields = z.record(z.string(), z.unknown());

const StoredDraft = z.object({
  world: z.string(),
  /** The text of a user's world, so that the draft opens whatever has become of that. */
  vocabulary: z.string().optional(),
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
  const { name: world, version } = adapter.world;
  return { world, vocabulary: version?.vocabulary, home, draft, clean, sound };
}

function storedAdapter(name: string, vocabulary: string | undefined): SettingsAdapter {
  if (vocabulary === undefined) return viewOf(name).scenarios;
  return ownAdapter(declaredWorld({ file: name, text: vocabulary }));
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
    show: ({ world, vocabulary, ...rest }) =>
      useEditing.setState(
        derived({ adapter: storedAdapter(world, vocabulary), ...rest, undo: [], redo: [] }),
        true,
      ),
    describe: ({ world, vocabulary, home, draft, clean }) =>
      isChanged(storedAdapter(world, vocabulary), draft, clean)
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
