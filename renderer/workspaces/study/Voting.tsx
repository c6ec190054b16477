import { useQuery } from '@tanstack/react-query';
import { CircleAlert, CircleCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { z } from 'zod';
import { create } from 'zustand';

import { InputError } from '#core/errors';
import { ANSWERS, type Ballot } from '#core/study/ballot';
import type { JudgesCopy } from '#core/study/study';

import { service } from '../../connection/service';
import { keepSingleDraft } from '../../state/storage/storage';
import { Button } from '../../ui/Button';
import { confirmLoss } from '../../ui/dialogs';
import { Empty } from '../../ui/notices';
import { attempt } from '../../ui/toasts';
import { BallotForm } from './ballot/BallotForm';
import { type BallotDraft, blankBallot } from './ballot/draft';
import { judgesCopyOf, refreshStudies, showPage, type StudyListing } from './studies';

const STORED = 'study.voting';

const StoredVoting = z.object({
  key: z.string(),
  paper: z.object({
    id: z.string(),
    judge: z.string(),
    votes: z.array(z.enum(ANSWERS).nullable()),
    page: z.union([z.int().min(0), z.enum(['welcome', 'end'])]),
  }),
});

/** A judge at this window, and the key of the study. */
interface VotingSession {
  readonly key: string;
  /** Archives already hold it under this name. */
  readonly paper: BallotDraft;
}

export const useVoting = create<{ session?: VotingSession }>(() => ({}));

export function restoreVoting(): void {
  const changed = keepSingleDraft<VotingSession>({
    name: STORED,
    workspace: 'study',
    schema: StoredVoting,
    read: () => useVoting.getState().session,
    show: (session) => useVoting.setState({ session }),
    describe: ({ paper: { votes, judge } }) =>
      votes.some(Boolean) ? `The ballot of ${judge || 'an unnamed judge'}` : undefined,
  });
  useVoting.subscribe(changed);
}

const fillIn = ({ key }: JudgesCopy, draft: BallotDraft): void =>
  useVoting.setState({ session: { key, paper: draft } });

export async function beginVoting(study: StudyListing): Promise<void> {
  const copy = await judgesCopyOf(study);
  fillIn(copy, blankBallot(copy));
}

interface VotingProps {
  readonly study: StudyListing;
  readonly draft: BallotDraft;
}

/** It fills the workspace, since the study's own page says who is who. */
export function Voting({ study, draft }: VotingProps): ReactNode {
  const { data: copy, error } = useQuery({
    queryKey: ['voting', study.key],
    queryFn: () => judgesCopyOf(study),
    staleTime: Infinity,
    gcTime: 0,
  });
  const [isThanking, setThanking] = useState(false);
  const leave = async (): Promise<void> => {
    const detail = 'This ballot has not been cast, so its answers will be lost.';
    if (draft.votes.some(Boolean) && !(await confirmLoss('Stop voting?', detail, 'Stop'))) return;
    showPage(study.id);
    useVoting.setState({ session: undefined });
  };
  const stop = <Button look="quiet" label="Stop voting" action={leave} />;
  if (error) {
    return (
      <div className="pane">
        <Empty icon={CircleAlert} title="The clips cannot be shown" advice={error.message}>
          {stop}
        </Empty>
      </div>
    );
  }
  if (!copy) return <div className="pane" />;
  if (isThanking) {
    return (
      <div className="pane">
        <Empty icon={CircleCheck} title="Thank you" advice="Your ballot is counted.">
          {stop}
          <Button look="primary" label="Next judge" autoFocus onClick={() => setThanking(false)} />
        </Empty>
      </div>
    );
  }
  const cast = async (ballot: Ballot): Promise<void> => {
    const files = [{ file: 'The ballot', text: JSON.stringify(ballot) }];
    const [receipt] = await service.studies.importBallots({ id: study.id, files });
    if (receipt?.outcome === 'refused') throw new InputError(receipt.message);
    setThanking(true);
    fillIn(copy, blankBallot(copy));
    await refreshStudies();
  };
  return (
    <BallotForm
      copy={copy}
      draft={draft}
      onChange={(changed) => fillIn(copy, changed)}
      casting={{
        label: 'Cast my ballot',
        cast: (ballot) => attempt(() => cast(ballot)),
        advice: 'Once your ballot is cast, its answers cannot be changed.',
      }}
    >
      {stop}
    </BallotForm>
  );
}
