import { Check, Play } from 'lucide-react';
import type { ReactNode } from 'react';

import { required } from '#core/errors';
import { setParams } from '#core/language/edits/params';
import { applyChange } from '#core/language/edits/text-edit';
import { formatDocument } from '#core/language/format';
import type { Param } from '#core/language/program';
import { parseTreeFile } from '#core/worlds/registry';

import { runCommand } from '../commands/command';
import type { Run } from '../runs/queries';
import { openSpecimen, specimenOf } from '../runs/specimen';
import { TEST_COMMANDS } from '../testing/commands';
import { Button } from '../ui/Button';
import { attempt } from '../ui/toasts';
import { applyParams } from './tuned-tab';

interface ValueActionsProps {
  readonly run: Run;
  /** What the buttons call these values, such as "the best". */
  readonly name: string;
  readonly params: readonly Param[];
  /** Where the archive has them. */
  readonly place: { readonly generation: number; readonly slot: number };
}

/** Replays the run's tree with some values, in a tab of its own, or writes them into the user's. */
export function ValueActions({ run, name, params, place }: ValueActionsProps): ReactNode {
  const tree = required(run.seeds[0]);
  const watch = (): void => {
    const original = parseTreeFile({ file: tree.name, text: tree.program });
    const text = applyChange(tree.program, setParams(original, params));
    openSpecimen(specimenOf(run, formatDocument(parseTreeFile({ file: tree.name, text })), place));
    runCommand(TEST_COMMANDS.watch);
  };
  return (
    <>
      <Button icon={Play} label={`Watch ${name}`} onClick={() => attempt(watch)} />
      <Button
        look={run.status === 'finished' ? 'primary' : 'plain'}
        icon={Check}
        label={`Apply ${name}`}
        hint={`Write these values into ${tree.name}, as one undo step`}
        onClick={() => attempt(() => applyParams(run, params))}
      />
    </>
  );
}
