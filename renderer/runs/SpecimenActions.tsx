import { GitCompareArrows, PencilRuler, Play, Sprout, WandSparkles } from 'lucide-react';
import type { ReactNode } from 'react';

import { type Command, runCommand } from '../commands/command';
import { SIMPLIFY_COMMANDS } from '../simplify/commands';
import { TEST_COMMANDS } from '../testing/commands';
import { Button } from '../ui/Button';
import { attempt } from '../ui/toasts';
import { compareSpecimen, openSpecimen, seedWithSpecimen, type Specimen } from './specimen';

function inEditor(command: Command): (specimen: Specimen) => void {
  return (specimen) => {
    openSpecimen(specimen);
    runCommand(command);
  };
}

const ACTIONS = [
  { label: 'Simplify', icon: WandSparkles, use: inEditor(SIMPLIFY_COMMANDS.simplify) },
  { label: 'Replay', icon: Play, use: inEditor(TEST_COMMANDS.watch) },
  { label: 'Compare', icon: GitCompareArrows, use: compareSpecimen },
  { label: 'Seed a run', icon: Sprout, use: seedWithSpecimen },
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
