import { Archive, FileInput } from 'lucide-react';
import { type ReactNode, useEffect, useId, useState } from 'react';

import { MOST_EPISODES } from '#core/analysis/episodes';
import { InputError, messageOf } from '#core/errors';
import { USUAL_EPISODES } from '#core/formats/ecj/run';
import type { UnknownName } from '#core/formats/foreign-names';
import { baseName, counted, grouped } from '#core/wording';
import type { World } from '#core/worlds/world';
import type { ImportReading } from '#main/service/background/imports';
import type { Progress } from '#main/service/background/streams';

import type { Command } from '../../commands/command';
import { service } from '../../connection/service';
import { addDocument } from '../../state/documents/store';
import { showRun } from '../../state/navigation';
import { usePreferences } from '../../state/preferences';
import { refreshRuns } from '../../state/runs';
import { useScenarios } from '../../state/scenarios';
import { builtInWorlds } from '../../state/worlds';
import { Button } from '../../ui/Button';
import { DialogFrame, showDialog, withProgress } from '../../ui/dialogs';
import { CountInput, Field, Select } from '../../ui/Field';
import { chooseFilesToOpen } from '../pickers/FilePicker';
import './import.css';

async function chooseAndImport(asksForWorld: boolean): Promise<void> {
  const [path] = await chooseFilesToOpen('import');
  if (path !== undefined) await importFile(path, undefined, asksForWorld);
}

/** It asks only where there is something to choose or to mend, or if the user wants to choose the world. */
export async function importFile(
  path: string,
  world?: string,
  asksForWorld = false,
): Promise<void> {
  const title = `Importing ${baseName(path)}`;
  const reading = await withProgress(title, async (signal, onProgress) =>
    resultOf(await service.exchange.read({ path, world }, { signal }), onProgress),
  );
  if (!reading) return;
  const { format, text, individuals = 1 } = reading;
  let answer: Answer | undefined;
  if (format === 'run') {
    answer = await withProgress(title, async (signal, onProgress) =>
      resultOf(await service.exchange.importRun({ path }, { signal }), onProgress),
    );
  } else if (text !== undefined && individuals === 1 && !asksForWorld) answer = { text };
  else {
    answer = await showDialog<Answer>((reply) => (
      <ImportDialog path={path} world={world} reading={reading} answer={reply} />
    ));
  }
  if (!answer) return;

  if ('text' in answer) {
    // No file holds this text yet, so the tab starts out unsaved.
    const name = `${baseName(path).replace(/(?<=.)\.[^.]*$/, '')}.bt`;
    addDocument({ name, text: answer.text, cleanText: '' });
  } else if ('run' in answer) {
    await refreshRuns();
    showRun('archive', answer.run);
  } else {
    const chosen = answer.world ?? (await chooseFilesToOpen('vocabulary', path))[0] ?? world;
    await importFile(path, chosen);
  }
}

export const IMPORT_COMMAND: Command = {
  id: 'file.import',
  label: 'Import a tree or a run…',
  icon: FileInput,
  run: () => chooseAndImport(false),
};

export const IMPORT_FOR_WORLD_COMMAND: Command = {
  id: 'file.importForWorld',
  label: 'Import XML for a world…',
  icon: FileInput,
  run: () => chooseAndImport(true),
};

/** A tree file's text, an archived run, or another world to try. Null asks for a vocabulary file. */
type Answer =
  { readonly text: string } | { readonly run: number } | { readonly world: string | null };

/** Follows a step of an import to its end. */
async function resultOf<Result extends object>(
  events: AsyncIterable<Progress | Result>,
  onProgress: (done: number) => void,
): Promise<Result> {
  for await (const event of events) {
    if (!('done' in event)) return event;
    onProgress(event.done);
  }
  throw new Error('The connection ended before the import did.');
}

interface ImportDialogProps {
  readonly path: string;
  /** The one that the user has chosen, if any. */
  readonly world: string | undefined;
  readonly reading: ImportReading;
  readonly answer: (answer?: Answer) => void;
}

function ImportDialog({ path, reading, answer, ...props }: ImportDialogProps): ReactNode {
  const { format, unknown = [], functions = [], individuals } = reading;
  const world = props.world ?? reading.world;
  const [mapping, setMapping] = useState<ReadonlyMap<string, string>>(new Map());
  const [refusal, setRefusal] = useState(reading.refusal);
  const [working, setWorking] = useState<AbortController>();
  const [done, setDone] = useState<number>();
  useEffect(() => () => working?.abort(), [working]);

  const names = unknown.map(({ name }): [string, string] => [
    name,
    mapping.get(name)?.trim() ?? '',
  ]);
  const request = { path, world: props.world, names };
  const unmapped = names.filter(([, ours]) => ours === '').length;
  const blocked = working
    ? 'The file is being read.'
    : unmapped > 0
      ? `Say what to read ${counted(unmapped, 'more name')} as.`
      : undefined;

  const perform = (work: (signal: AbortSignal) => Promise<void>): void => {
    const controller = new AbortController();
    setWorking(controller);
    setRefusal(undefined);
    work(controller.signal).catch((error: unknown) => {
      if (controller.signal.aborted) return;
      setRefusal(messageOf(error));
      setWorking(undefined);
      setDone(undefined);
    });
  };
  const openTree = (): void =>
    perform(async (signal) => {
      const { text, refusal: cause } =
        names.length === 0 && reading.text
          ? reading
          : await resultOf(await service.exchange.read(request, { signal }), setDone);
      if (text === undefined)
        throw new InputError(cause ?? 'The file has changed. Import it again.');
      answer({ text });
    });
  const archive = (scoring: Scoring): void =>
    perform(async (signal) => {
      const events = await service.exchange.importEcjRun(
        { ...request, world, ...scoring },
        { signal },
      );
      const run = await resultOf(events, setDone);
      signal.throwIfAborted();
      answer(run);
    });

  const simulated = builtInWorlds().find(({ name }) => name === world);
  return (
    <DialogFrame title={`Import ${baseName(path)}`} shape="wide">
      <WorldField world={world} onChange={(other) => answer({ world: other })} />
      {unknown.length > 0 && (
        <NameTable names={unknown} functions={functions} mapping={mapping} onChange={setMapping} />
      )}
      {format === 'ecj' && simulated && (
        <ScoringFields
          world={simulated}
          individuals={individuals}
          blocked={blocked}
          onArchive={archive}
        />
      )}
      {refusal && (
        <p className="danger import-refusal" role="alert">
          {refusal.replaceAll(path, baseName(path))}
        </p>
      )}
      <div className="dialog-buttons">
        {working && <progress className="grow" aria-label="Progress" value={done || undefined} />}
        <Button label="Cancel" onClick={() => answer()} />
        <Button
          look="primary"
          label={
            reading.refusal
              ? 'Try again'
              : format === 'ecj'
                ? 'Open the best tree'
                : 'Open the tree'
          }
          blocked={blocked}
          onClick={openTree}
        />
      </div>
    </DialogFrame>
  );
}

/** No world's name or path starts like it. */
const CHOOSE = ':choose';

interface WorldFieldProps {
  readonly world: string | undefined;
  readonly onChange: (world: string | null) => void;
}

function WorldField({ world = '', onChange }: WorldFieldProps): ReactNode {
  const ours = builtInWorlds().map(({ name, title }) => [name, title] as const);
  const isOurs = ours.some(([name]) => name === world);
  const own = isOurs ? [] : [[world, baseName(world) || "The file's own"] as const];
  return (
    <Select
      label="World"
      options={[...own, ...ours, [CHOOSE, "Your own game's vocabulary file…"]]}
      value={world}
      onChange={(chosen) => onChange(chosen === CHOOSE ? null : chosen)}
    />
  );
}

interface NameTableProps {
  readonly names: readonly UnknownName[];
  readonly functions: readonly string[];
  readonly mapping: ReadonlyMap<string, string>;
  readonly onChange: (mapping: ReadonlyMap<string, string>) => void;
}

/** A file's unknown names, each with a field for one of ours. */
function NameTable({ names, functions, mapping, onChange }: NameTableProps): ReactNode {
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

interface Scoring {
  /** The text of a scenario file. */
  readonly scenario: string;
  readonly episodes: number;
  readonly seed: number;
}

interface ScoringFieldsProps {
  readonly world: World;
  readonly individuals: number | undefined;
  readonly blocked: string | undefined;
  readonly onArchive: (scoring: Scoring) => void;
}

/** How ECJ's individuals are to be scored, if they are to become a run. */
function ScoringFields(props: ScoringFieldsProps): ReactNode {
  const { world, individuals, blocked, onArchive } = props;
  const { options, chosen } = useScenarios(world);
  const [key, setKey] = useState(chosen.key);
  const [episodes, setEpisodes] = useState(USUAL_EPISODES);
  const seed = usePreferences((preferences) => preferences.seed);
  const { scenario } = options.find((option) => option.key === key) ?? chosen;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (!blocked) onArchive({ scenario: scenario.json, episodes, seed });
      }}
    >
      <p className="soft">
        To browse {individuals ? `all ${grouped(individuals)}` : 'all the'} individuals and seed
        from them, score them here as a run.
      </p>
      <div className="import-scoring">
        <Select
          label="Scenario"
          options={options.map((option) => [option.key, option.scenario.name])}
          value={key}
          onChange={setKey}
        />
        <Field label="Episodes each">
          <CountInput value={episodes} least={1} greatest={MOST_EPISODES} onChange={setEpisodes} />
        </Field>
        <Button type="submit" icon={Archive} label="Archive as a run" blocked={blocked} />
      </div>
    </form>
  );
}
