import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { create } from 'zustand';

import { InputError, messageOf, required } from '#core/errors';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { type JudgesCopy, STUDY_LIMITS } from '#core/study/study';
import { counted } from '#core/wording';

import { type Outputs, queries, service } from '../../connection/service';
import { chooseUploads, readUpload } from '../../panes/pickers/uploads';
import { Button } from '../../ui/Button';
import { confirmLoss, DialogFrame, showDialog } from '../../ui/dialogs';
import { download } from '../../ui/download';
import { tell } from '../../ui/toasts';
import { ClipPlayer } from '../../worlds/arena/ClipPlayer';

export type StudyListing = Outputs['studies']['list'][number];
export type Study = Outputs['studies']['get'];
export type Tally = Outputs['studies']['scoreTally'] & { readonly source: SourceFile };

/** The id of the study that is shown, the builder, or a tally that was read from a file. */
export const usePage = create<{ page: number | 'new' | Tally }>(() => ({ page: 'new' }));

export const showPage = (page: number | 'new' | Tally): void => usePage.setState({ page });

export function useStudies(): UseQueryResult<StudyListing[]> {
  return useQuery({ queryKey: ['studies'], queryFn: () => service.studies.list() });
}

export function useStudy({ id, key }: StudyListing): UseQueryResult<Study> {
  return useQuery({ queryKey: ['studies', key], queryFn: () => service.studies.get({ id }) });
}

export async function refreshStudies(): Promise<void> {
  await queries.invalidateQueries({ queryKey: ['studies'] });
}

export function judgesCopyOf({ id, key }: Pick<StudyListing, 'id' | 'key'>): Promise<JudgesCopy> {
  return queries.query({
    queryKey: ['footage', key],
    queryFn: () => service.studies.judgesCopy({ id }),
    staleTime: Infinity,
    gcTime: 60_000,
  });
}

export type Receipt = Outputs['studies']['importBallots'][number];

export async function exportForJudges(study: StudyListing): Promise<void> {
  const [{ judgesPage }, copy] = await Promise.all([import('./judges-page'), judgesCopyOf(study)]);
  download(`study-${study.id}.html`, new Blob([judgesPage(copy)], { type: 'text/html' }));
  tell('Send this one file to each judge, then import the ballots that they send back.');
}

/** Gives what became of each file that the user chose. */
export async function importBallots({ id }: StudyListing): Promise<Receipt[]> {
  const importOne = async (upload: File): Promise<Receipt[]> => {
    try {
      const files = [await readUpload(upload, STUDY_LIMITS.ballotBytes)];
      return await service.studies.importBallots({ id, files });
    } catch (error) {
      return [{ file: upload.name, outcome: 'refused', message: messageOf(error) }];
    }
  };
  const receipts = await Promise.all((await chooseUploads('.json,.txt', true)).map(importOne));
  await refreshStudies();
  return receipts.flat();
}

interface RemovedBallot {
  readonly study: number;
  readonly judge: string;
  readonly source: SourceFile;
}

/** The latest last. They stay while the window does, wherever the user goes in between. */
export const useRemovedBallots = create<readonly RemovedBallot[]>(() => []);

export async function removeBallot(
  { id }: StudyListing,
  ballot: Study['ballots'][number],
): Promise<void> {
  const title = `Remove the ballot of ${ballot.judge || 'this judge'}?`;
  const detail =
    'Its votes stop counting. You can undo this until the window is closed or reloaded.';
  if (!(await confirmLoss(title, detail, 'Remove'))) return;
  const source = await service.studies.removeBallot({ id, ballot: ballot.id });
  if (source)
    useRemovedBallots.setState((all) => [...all, { study: id, judge: ballot.judge, source }], true);
  await refreshStudies();
}

export async function restoreBallot(removed: RemovedBallot): Promise<void> {
  const [receipt] = await service.studies.importBallots({
    id: removed.study,
    files: [removed.source],
  });
  if (receipt?.outcome === 'refused') throw new InputError(receipt.message);
  useRemovedBallots.setState((all) => all.filter((each) => each !== removed), true);
  await refreshStudies();
}

export async function deleteStudy({ id, title, judges }: StudyListing): Promise<void> {
  const detail =
    `Its clips and ${counted(judges, 'ballot')} go with it, ` +
    'and ballots that are still to come can no longer be counted.';
  if (!(await confirmLoss(`Delete ${title}?`, detail, 'Delete'))) return;
  await service.studies.delete({ id });
  showPage('new');
  await refreshStudies();
}

export async function scoreTally(): Promise<void> {
  const [upload] = await chooseUploads('.csv,.tsv,.txt', false);
  if (!upload) return;
  const source = await readUpload(upload, STUDY_LIMITS.tallyBytes);
  showPage({ ...(await service.studies.scoreTally(source)), source });
}

export async function watchClip(study: Study, clip: number): Promise<void> {
  const footage = required((await judgesCopyOf(study)).clips[clip]);
  const { firstPlayer, secondPlayer, source } = required(study.cast[clip]);
  await showDialog((close) => (
    <DialogFrame title={`Clip ${clip + 1}: ${source}`} shape="wide">
      <div className="clip-dialog column">
        <ClipPlayer footage={footage} names={[firstPlayer, secondPlayer]} />
      </div>
      <div className="dialog-buttons">
        <Button label="Close" onClick={() => close()} />
      </div>
    </DialogFrame>
  ));
}
