import { keepPreviousData, queryOptions, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';

import type { PopulationView } from '#core/analysis/population';
import type { GenerationKey } from '#main/archive/records';

import { type Outputs, queries, service } from '../../../connection/service';
import { reportError } from '../../../ui/toasts';

/** One generation, as the user has sorted and filtered it. */
export type Listing = GenerationKey & PopulationView;
export type Page = Outputs['browsing']['page'];
export type Row = Page['rows'][number];

/** Each row may come from a pack of its own, so a page is little more than a screenful. */
export const PAGE_SIZE = 20;

/** An archived generation never changes. While another loads, the last stays on screen. */
export const ARCHIVED = { staleTime: Infinity, gcTime: 30_000, placeholderData: keepPreviousData };

/** Everything that depends on which of a generation's trees are equivalent has a key under this. */
export function keyOf({ run, generation }: GenerationKey, ...rest: unknown[]): unknown[] {
  return ['population', run, generation, ...rest];
}

export function pageHolding(listing: Listing, row: number): ReturnType<typeof queryOptions<Page>> {
  const request = { ...listing, offset: row - (row % PAGE_SIZE), limit: PAGE_SIZE };
  return queryOptions<Page>({
    ...ARCHIVED,
    queryKey: keyOf(listing, 'page', request),
    queryFn: ({ signal }) => service.browsing.page(request, { signal }),
    structuralSharing: false,
  });
}

interface Selection {
  /** The row that shows the chosen slot or stands for it. */
  readonly row?: number;
  /** Names the order that `row` is a place in. */
  readonly order: string;
}

function selectionAt({ sort, descending }: Listing, row?: number | null): Selection {
  return { row: row ?? undefined, order: `${sort} ${descending}` };
}

export function useSelection(listing: Listing, slot: number | undefined): Selection {
  const { data } = useQuery({
    ...ARCHIVED,
    queryKey: keyOf(listing, 'row', listing, slot),
    async queryFn() {
      // With the first page, so that a list which starts over in a new order is never blank.
      const [, row] = await Promise.all([
        queries.query(pageHolding(listing, 0)),
        slot === undefined ? null : service.browsing.rowOf({ ...listing, slot }),
      ]);
      return selectionAt(listing, row);
    },
  });
  return data ?? selectionAt(listing);
}

/** Saves asking the service for the row of a slot that was chosen by its row. */
export function noteSelection(listing: Listing, slot: number, row: number): void {
  queries.setQueryData(keyOf(listing, 'row', listing, slot), selectionAt(listing, row));
}

/** Has the service find a generation's equivalents while they are wanted. Gives its progress until it has. */
export function useGrouping({
  run,
  generation,
  grouped,
  equivalentTo,
}: Listing): number | undefined {
  const [progress, setProgress] = useState<number>();
  const isWanted = grouped || equivalentTo !== undefined;
  useEffect(() => {
    if (!isWanted) return undefined;
    const stop = new AbortController();
    const { signal } = stop;
    const follow = async (): Promise<void> => {
      for await (const done of await service.browsing.group({ run, generation }, { signal })) {
        if (!signal.aborted) setProgress(done);
      }
      // Cancelled first, or a page that was already on its way would be taken for a fresh one.
      await queries.cancelQueries({ queryKey: keyOf({ run, generation }) });
      await queries.invalidateQueries({ queryKey: keyOf({ run, generation }) });
    };
    void follow()
      .catch((error: unknown) => signal.aborted || reportError(error))
      .finally(() => signal.aborted || setProgress(undefined));
    return () => {
      stop.abort();
      setProgress(undefined);
    };
  }, [run, generation, isWanted]);
  return progress;
}
