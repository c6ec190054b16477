import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

import { service } from '../connection/service';
import { Button } from '../ui/Button';
import type { RunListing } from './queries';
import { changing } from './RunControls';
import { useVenue } from './venue';

const STALE = 'These scores were made under other rules, so a test now may differ.';

/** What is wrong with a run or its cluster, and the way on without the cluster. */
export function RunNotices({ run }: { readonly run: RunListing }): ReactNode {
  const { id, error, stale, cluster } = run;
  const isCluster = useVenue((venue) => venue.isCluster);
  const notices = [
    error ?? (stale ? STALE : cluster?.trouble),
    ...(cluster?.refusals ?? []),
  ].filter(Boolean);
  if (notices.length === 0) return null;
  const isStuck = Boolean(cluster?.trouble) || (isCluster && error !== null && !stale);
  const moveHere = async (): Promise<void> => {
    await service.runs.pause({ id });
    await service.runs.resume({ id });
  };
  return (
    <div className="banner run-notices" role="status">
      <TriangleAlert />
      <div className="grow">
        {notices.map((notice) => (
          <p key={notice}>{notice}</p>
        ))}
      </div>
      {isStuck && (
        <Button
          label="Use this machine"
          hint="Go on without the cluster, to the same result"
          onClick={changing(moveHere)}
        />
      )}
    </div>
  );
}
