import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { CircleAlert, FlaskConical, Plus, ShieldCheck } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';

import { fewestRepeatsFor } from '#core/experiments/results';
import { baseName, counted, grouped } from '#core/wording';
import type { Outline } from '#main/service/experiments/outline';

import { CommandButton, Menu } from '../../commands/controls';
import { service } from '../../connection/service';
import { onBackend } from '../../state/backend';
import { openWorld } from '../../state/consent';
import { refreshRuns } from '../../state/runs';
import { refreshWorld } from '../../state/worlds';
import { Button } from '../../ui/Button';
import { ask } from '../../ui/dialogs';
import { Empty, Warnings } from '../../ui/notices';
import { Split } from '../../ui/Split';
import { EXPERIMENT_COMMANDS, showExperiment, useDraft, useShowing } from './draft';
import { factorCommands } from './factors';

/** Checking reads files and may start a simulator, so it waits for a pause in the typing. */
const PAUSE_MS = 300;

function useSettled(text: string): string {
  const [settled, settle] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => settle(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

async function start(): Promise<void> {
  const { path, text } = useDraft.getState();
  const begin = (again: boolean): ReturnType<typeof service.experiments.start> =>
    onBackend((where) => service.experiments.start({ path, text, again, ...where }));
  let begun = await begin(false);
  if (begun.started === 0) {
    const detail = `Experiment ${begun.id} has the same settings, and all of its runs are made or under way.`;
    const answer = await ask('The archive has this experiment', detail, [
      'Run it again',
      'Show it',
    ]);
    if (!answer) return;
    if (answer === 'Run it again') begun = await begin(true);
  }
  const { id, recorded } = begun;
  useShowing.setState(({ records }) => ({ records: { ...records, [id]: recorded } }));
  await refreshRuns();
  showExperiment(id);
}

/** The file's text, beside what it would run. */
export function DraftView({ machines }: { readonly machines: ReactNode }): ReactNode {
  const { path, text, clean } = useDraft();
  const settled = useSettled(text);
  const { data, error, refetch } = useQuery({
    queryKey: ['experiment-outline', path, settled],
    queryFn: () => service.experiments.outline({ path, text: settled }),
    placeholderData: keepPreviousData,
    retry: false,
    gcTime: 0,
  });
  const box = useRef<HTMLTextAreaElement>(null);
  const [isStarting, setStarting] = useState(false);
  const outline = !error && data && 'groups' in data ? data : undefined;
  const untrusted = !error && data && 'untrusted' in data ? data.untrusted : undefined;
  const blocked = outline ? undefined : 'Mend what keeps the plan from being made first.';

  const editor = (
    <section className="pane" aria-label="Experiment file">
      <header className="pane-header run-form-header">
        <h2 className="grow ellipsis" title={path ?? undefined}>
          {path === null ? 'New experiment' : baseName(path)}
          {path !== null && text !== clean && ' •'}
        </h2>
        <Menu groups={outline ? factorCommands(outline) : []}>
          <Button look="quiet" icon={Plus} label="Add a factor" blocked={blocked} />
        </Menu>
        <CommandButton command={EXPERIMENT_COMMANDS.save} />
      </header>
      <textarea
        ref={box}
        className="experiment-text code grow"
        aria-label="Text of the experiment"
        aria-invalid={error !== null}
        spellCheck={false}
        value={text}
        onChange={({ target }) => useDraft.setState({ text: target.value })}
      />
    </section>
  );
  const plan = (
    <section className="pane" aria-label="Plan">
      <header className="pane-header">
        <h2>Plan</h2>
      </header>
      <div className="grow scroll experiment-plan" tabIndex={0}>
        {error?.message.split('\n').map((line) => (
          <Fault
            key={line}
            line={line}
            file={path ?? 'untitled'}
            onGo={(at) => select(box.current, at)}
          />
        ))}
        {untrusted !== undefined && <Consent file={untrusted} onAnswer={refetch} />}
        {outline && <Groups outline={outline} />}
      </div>
      <div className="experiment-machines">{machines}</div>
      <footer className="run-form-footer">
        <div className="row">
          <output className="grow faint figure" aria-label="Size">
            {outline &&
              `${counted(outline.groups.length, 'group')} × ${counted(outline.repeats, 'repeat')}\nUp to ${counted(outline.episodes, 'episode')}`}
          </output>
          <Button
            look="primary"
            icon={FlaskConical}
            label="Start"
            blocked={blocked}
            aria-busy={isStarting}
            action={() => {
              if (isStarting) return undefined;
              setStarting(true);
              return start().finally(() => setStarting(false));
            }}
          />
        </div>
      </footer>
    </section>
  );
  return (
    <Split
      id="experiment-draft"
      panes={[
        { id: 'text', least: 320, content: editor },
        { id: 'plan', size: '48%', least: 360, content: plan },
      ]}
    />
  );
}

/** Selects a line, which is counted from 1. */
function select(box: HTMLTextAreaElement | null, line: number): void {
  if (!box) return;
  const through = box.value.split('\n').slice(0, line);
  const end = through.join('\n').length;
  // A box scrolls to its selection only as it takes the focus.
  box.setSelectionRange(end, end);
  box.focus();
  box.setSelectionRange(end - (through.at(-1)?.trimStart().length ?? 0), end);
}

interface FaultProps {
  readonly line: string;
  readonly file: string;
  readonly onGo: (line: number) => void;
}

function Fault({ line, file, onGo }: FaultProps): ReactNode {
  const rest = line.startsWith(file) ? line.slice(file.length) : '';
  const [, at, message = line] = /^:(\d+):\d+: (.*)$/.exec(rest) ?? [];
  return (
    <p className="notice danger" role="alert">
      <CircleAlert />
      <span className="grow">{message}</span>
      {at !== undefined && <Button label={`Line ${at}`} onClick={() => onGo(Number(at))} />}
    </p>
  );
}

function Consent({ file, onAnswer }: { file: string; onAnswer: () => unknown }): ReactNode {
  const review = async (): Promise<void> => {
    await refreshWorld(file);
    await openWorld(file);
    await onAnswer();
  };
  return (
    <Empty
      icon={ShieldCheck}
      title="Its world is not trusted yet"
      advice={`The experiment would run the simulator of ${baseName(file)}.`}
    >
      <Button label="Review and trust…" action={review} />
    </Empty>
  );
}

function Groups({
  outline: { groups, repeats, warnings },
}: {
  readonly outline: Outline;
}): ReactNode {
  const fewest = fewestRepeatsFor(1);
  const isTooShort = groups.length > 1 && repeats < fewest;
  const advice = isTooShort
    ? [`No test can be significant with fewer than ${fewest} repeats.`]
    : [];
  return (
    <>
      <table className="plain-table experiment-table" aria-label="Groups">
        <thead>
          <tr>
            <th scope="col">Group</th>
            {['Scenario', 'Population', 'Generations'].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {groups.map(({ name, scenario, settings }, place) => (
            // oxlint-disable-next-line react/no-array-index-key -- listed groups may share a name
            <tr key={place}>
              <th scope="row">{name}</th>
              <td>{baseName(scenario)}</td>
              <td>{grouped(settings.population)}</td>
              <td>{grouped(settings.generations)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Warnings warnings={[...warnings, ...advice]} />
    </>
  );
}
