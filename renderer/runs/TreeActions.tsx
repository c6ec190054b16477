import { GitCompareArrows, PencilRuler, Play, Sprout, WandSparkles } from 'lucide-react';
import type { ReactNode } from 'react';

import { type Command, runCommand } from '../commands/command';
import { compareArchived } from '../compare/contenders';
import { archivedSource } from '../documents/TreePicker';
import { SIMPLIFY_COMMANDS } from '../simplify/commands';
import { TEST_COMMANDS } from '../testing/commands';
import { Button } from '../ui/Button';
import { attempt } from '../ui/toasts';
import { openInEditor, seedNewRun } from './store';

interface TreeActionsProps {
  readonly runId: number;
  /** Which of the run's trees it is, for its name. */
  readonly label: string;
  readonly text: string;
  /** Icons alone, for a narrow place. */
  readonly compact?: boolean;
}

/** All that can be done with an archived tree. */
export function TreeActions({ runId, label, text, compact }: TreeActionsProps): ReactNode {
  const look = compact ? 'icon' : 'plain';
  const open = (then?: Command) => (): void =>
    attempt(async () => {
      await openInEditor(runId, label, text);
      if (then) runCommand(then);
    });
  return (
    <>
      <Button
        look={look}
        icon={WandSparkles}
        label="Simplify"
        onClick={open(SIMPLIFY_COMMANDS.simplify)}
      />
      <Button look={look} icon={Play} label="Replay" onClick={open(TEST_COMMANDS.watch)} />
      <Button
        look={look}
        icon={GitCompareArrows}
        label="Compare"
        onClick={() => attempt(() => compareArchived(runId, label, text))}
      />
      <Button
        look={look}
        icon={Sprout}
        label="Seed a run"
        onClick={() => attempt(() => seedNewRun(archivedSource(runId, label, text).name, text))}
      />
      <Button
        look={compact ? 'icon' : 'primary'}
        icon={PencilRuler}
        label="Open in editor"
        onClick={open()}
      />
    </>
  );
}
