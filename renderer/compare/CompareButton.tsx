import { GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';

import { Button } from '../ui/Button';
import { attempt } from '../ui/toasts';
import { compareArchived } from './contenders';

interface CompareButtonProps {
  readonly runId: number;
  /** Which of the run's trees it is, for its name. */
  readonly label: string;
  readonly text: string;
}

/** Takes an archived tree to the comparison. */
export function CompareButton({ runId, label, text }: CompareButtonProps): ReactNode {
  return (
    <Button
      icon={GitCompareArrows}
      label="Compare"
      hint="Add it to the comparison, on the scenario of its run"
      onClick={() => attempt(() => compareArchived(runId, label, text))}
    />
  );
}
