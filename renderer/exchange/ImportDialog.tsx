import { type ReactNode, useEffect, useState } from 'react';

import { InputError, messageOf } from '#core/errors';
import { baseName, counted } from '#core/wording';
import { WORLDS } from '#core/worlds/registry';
import type { ImportReading } from '#main/service/background/imports';
import type { ImportEvent } from '#main/service/routers/exchange';

import { service } from '../connection/service';
import { Button } from '../ui/Button';
import { DialogFrame } from '../ui/dialogs';
import { Field } from '../ui/Field';
import { NameTable } from './NameTable';
import { type Scoring, ScoringFields } from './ScoringFields';
import './exchange.css';

/** A tree file's text, an archived run, or another world to try. Null asks for a vocabulary file. */
export type Answer =
  { readonly text: string } | { readonly run: number } | { readonly world: string | null };

/** Follows an import to its end. */
export async function archivedRun(
  events: AsyncIterable<ImportEvent>,
  onProgress: (done: number) => void,
): Promise<Answer> {
  for await (const event of events) {
    if ('run' in event) return event;
    onProgress(event.done);
  }
  throw new Error('The connection ended before the run was archived.');
}

interface ImportDialogProps {
  readonly path: string;
  /** The one that the user has chosen, if any. */
  readonly world: string | undefined;
  readonly reading: ImportReading;
  readonly answer: (answer?: Answer) => void;
}

export function ImportDialog({ path, reading, answer, ...props }: ImportDialogProps): ReactNode {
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
          : await service.exchange.read(request, { signal });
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
      const run = await archivedRun(events, setDone);
      signal.throwIfAborted();
      answer(run);
    });

  const simulated = WORLDS.find(({ vocabulary }) => vocabulary.world === world);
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
        {working && <progress className="grow" aria-label="Progress" value={done} />}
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
  const isOurs = WORLDS.some(({ vocabulary }) => vocabulary.world === world);
  return (
    <Field label="World">
      <select
        className="input"
        value={world}
        onChange={({ target }) => onChange(target.value === CHOOSE ? null : target.value)}
      >
        {!isOurs && <option value={world}>{baseName(world) || "The file's own"}</option>}
        {WORLDS.map(({ title, vocabulary }) => (
          <option key={title} value={vocabulary.world}>
            {title}
          </option>
        ))}
        <option value={CHOOSE}>Your own game's vocabulary file…</option>
      </select>
    </Field>
  );
}
