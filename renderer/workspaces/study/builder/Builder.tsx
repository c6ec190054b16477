import { useQuery } from '@tanstack/react-query';
import { CircleAlert, CircleCheck, Film, LoaderCircle, Vote } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';

import { reviewDraft } from '#core/study/review';
import { STUDY_LIMITS } from '#core/study/study';

import { CommandButton } from '../../../commands/controls';
import { Button } from '../../../ui/Button';
import { confirmLoss } from '../../../ui/dialogs';
import { Field } from '../../../ui/Field';
import { Empty, Warnings } from '../../../ui/notices';
import { ClipEditor, Clips } from './Clips';
import {
  clearDraft,
  createStudy,
  DRAFT_COMMANDS,
  isRecorded,
  record,
  recordHistory,
  recordingOf,
  useDraft,
} from './draft';
import { Matches } from './Matches';
import './builder.css';

async function startOver(): Promise<void> {
  const detail = 'The draft’s matches and clips are cleared. Your games stay in the archive.';
  if (await confirmLoss('Start over?', detail, 'Start over')) clearDraft();
}

export function Builder(): ReactNode {
  const { title, matches, clips } = useDraft();
  const [isCreating, setCreating] = useState(false);
  useEffect(recordHistory, []);
  // A restored draft's matches have to be played again before anything can be said of them.
  const isReady = matches.every(isRecorded);
  const { error } = useQuery({
    queryKey: ['study-draft'],
    queryFn: ({ signal }) => record(matches, signal).then(() => true),
    enabled: !isReady,
    notifyOnChangeProps: 'all',
    retry: false,
  });
  const create = async (): Promise<void> => {
    setCreating(true);
    await createStudy().finally(() => setCreating(false));
  };
  const lack =
    clips.length === 0 ? 'Add a clip first' : title.trim() ? undefined : 'Give it a title';
  return (
    <section className="pane" aria-label="New study">
      <header className="pane-header">
        <h2 className="grow">New study</h2>
        <CommandButton command={DRAFT_COMMANDS.undo} />
        <CommandButton command={DRAFT_COMMANDS.redo} />
        {matches.length > 0 && <Button look="quiet" label="Start over…" action={startOver} />}
        <Button
          look="primary"
          icon={Vote}
          label={isCreating ? 'Cutting the clips…' : 'Create the study'}
          hint="Its clips cannot change afterwards, so that every judge sees the same"
          blocked={isCreating ? '' : lack}
          action={create}
        />
      </header>
      {isReady ? (
        <DraftEditor />
      ) : error ? (
        <Empty icon={CircleAlert} title="The draft cannot be played" advice={error.message} />
      ) : (
        <Empty icon={LoaderCircle} title="Playing the draft’s matches…" />
      )}
    </section>
  );
}

function DraftEditor(): ReactNode {
  const { title, matches, clips, selected } = useDraft();
  return (
    <div className="builder">
      <div className="sheet">
        <Field label="Title, which judges see">
          <input
            className="input"
            maxLength={STUDY_LIMITS.titleLength}
            value={title}
            onChange={({ target }) => useDraft.setState({ title: target.value })}
          />
        </Field>
        <Matches />
        {matches.length > 0 && <Clips />}
        {clips.length > 0 && <Balance />}
      </div>
      {selected === undefined ? (
        <Empty
          icon={Film}
          title="No clip is chosen"
          advice={
            clips.length > 0
              ? 'Choose a clip to watch it and move its cut.'
              : 'Add matches, then cut clips from them. Each clip plays here.'
          }
        />
      ) : (
        <ClipEditor index={selected} />
      )}
    </div>
  );
}

function Balance(): ReactNode {
  const { title, matches, clips } = useDraft();
  const { appearances, warnings } = reviewDraft(title, matches.map(recordingOf), clips);
  return (
    <section>
      <h3>Balance</h3>
      <Warnings warnings={warnings} />
      {warnings.length === 0 && (
        <p className="row balanced">
          <CircleCheck /> Everyone appears equally often, and is followed in half.
        </p>
      )}
      <table className="plain-table" aria-label="Balance">
        <thead>
          <tr>
            <th>Player</th>
            <th>Clips</th>
            <th>Followed in</th>
          </tr>
        </thead>
        <tbody>
          {appearances.map(({ name, clips: count, followed }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{count}</td>
              <td>{followed}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
