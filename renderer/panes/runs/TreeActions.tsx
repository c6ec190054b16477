import { GitCompareArrows, PencilRuler, Play, Sprout, WandSparkles } from 'lucide-react';
import type { ReactNode } from 'react';

import { runCommand } from '../../commands/command';
import { openSpecimen, type Specimen } from '../../state/archived-trees';
import { navigate } from '../../state/navigation';
import { TEST_COMMANDS } from '../../state/tests';
import { Button } from '../../ui/Button';
import { attempt } from '../../ui/toasts';

function replay(specimen: Specimen): void {
  openSpecimen(specimen);
  runCommand(TEST_COMMANDS.watch);
}

const sending =
  (to: 'simplify' | 'compare' | 'seed') =>
  (tree: Specimen): void =>
    navigate({ to, tree });

const ACTIONS = [
  { label: 'Simplify', icon: WandSparkles, use: sending('simplify') },
  { label: 'Replay', icon: Play, use: replay },
  { label: 'Compare', icon: GitCompareArrows, use: sending('compare') },
  { label: 'Seed a run', icon: Sprout, use: sending('seed') },
];

interface SpecimenActionsProps {
  /** Undefined while it is being read. */
  readonly specimen: Specimen | undefined;
  /** Which buttons there is room to give words. */
  readonly labels: 'all' | 'first' | 'none';
}

/** All that can be done with an archived tree. */
export function SpecimenActions({ specimen, labels }: SpecimenActionsProps): ReactNode {
  const blocked = specimen ? undefined : 'The tree has not been read yet.';
  const using = (use: (specimen: Specimen) => void) => (): void =>
    attempt(() => specimen && use(specimen));
  return (
    <>
      <Button
        look={labels === 'none' ? 'icon' : 'primary'}
        icon={PencilRuler}
        label="Open in editor"
        blocked={blocked}
        onClick={using(openSpecimen)}
      />
      {ACTIONS.map(({ label, icon, use }) => (
        <Button
          key={label}
          look={labels === 'all' ? 'plain' : 'icon'}
          icon={icon}
          label={label}
          blocked={blocked}
          onClick={using(use)}
        />
      ))}
    </>
  );
}
