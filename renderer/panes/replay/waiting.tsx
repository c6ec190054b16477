import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';

import { Empty } from '../../ui/notices';
import './replay.css';

/** Stands in a header while the replay on screen is about to be replaced. */
export function RecordingSpinner(): ReactNode {
  return (
    <span className="recording-wait">
      <LoaderCircle className="spin soft" aria-label="Recording" />
    </span>
  );
}

/** Stands in place of a first replay. */
export function AwaitedReplay(): ReactNode {
  return (
    <div className="recording-wait">
      <Empty title="Recording the episode…" advice="It shows once it has been played to its end." />
    </div>
  );
}
