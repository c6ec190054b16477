import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { create } from 'zustand';

import type { SourceFile } from '#core/language/syntax/diagnostics';
import type { JudgesCopy } from '#core/study/study';

import { queries } from '../../connection/queries';
import { type Outputs, service } from '../../connection/service';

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
