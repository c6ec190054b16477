import { Check, Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { InputError, required } from '#core/errors';
import { areProven, pickOutcomeText } from '#core/evolution/outcome';
import { setParams } from '#core/language/edits/params';
import { applyChange } from '#core/language/edits/text-edit';
import type { Param } from '#core/language/program/program';
import { formatDocument } from '#core/language/syntax/format';
import { capitalised } from '#core/wording';
import { parseTreeFile } from '#core/worlds/registry';

import { runCommand } from '../../../commands/command';
import { service } from '../../../connection/service';
import { archivedTreeOf, openArchivedTree } from '../../../state/archived-trees';
import type { Run } from '../../../state/runs';
import { TEST_COMMANDS } from '../../../state/tests';
import { Button } from '../../../ui/Button';
import { attempt, tell } from '../../../ui/toasts';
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
    openArchivedTree(
      archivedTreeOf(run, formatDocument(parseTreeFile({ file: tree.name, text })), place),
    );
    runCommand(TEST_COMMANDS.watch);
  };
  const [isChecking, setChecking] = useState(false);
  const isProven = areProven(run, params);
  const checkAndApply = async (): Promise<void> => {
    setChecking(true);
    const checked = await service.picks
      .check({ id: run.id, values: params.map(({ value }) => value) })
      .finally(() => setChecking(false));
    const outcome = pickOutcomeText(capitalised(name), checked);
    if (!checked.isBetter) throw new InputError(`${outcome} ${tree.name} was left as it is.`);
    await applyParams(run, params);
    tell(outcome);
  };
  return (
    <>
      <Button icon={Play} label={`Watch ${name}`} onClick={() => attempt(watch)} />
      <Button
        look={run.status === 'finished' ? 'primary' : 'plain'}
        icon={Check}
        label={isChecking ? 'Testing…' : `Apply ${name}`}
        blocked={isChecking ? 'These values are playing against the original’s.' : undefined}
        hint={
          isProven
            ? `Write these values into ${tree.name}, as one undo step`
            : `Test these values, and write them into ${tree.name} if they beat the original’s`
        }
        onClick={() => attempt(isProven ? () => applyParams(run, params) : checkAndApply)}
      />
    </>
  );
}
