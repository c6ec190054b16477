import { CircleAlert, CircleCheck, ListOrdered, Scissors, WandSparkles } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';

import type { Change } from '#core/language/edits/text-edit';
import { ONLY_EXACT_FOR_XML, type Proposal, writtenText } from '#core/simplify/proposal';
import { counted, grouped } from '#core/wording';

import type { Command } from '../../../commands/command';
import { frameAfresh } from '../../../panes/graph/camera';
import { onDocument } from '../../../state/documents/commands';
import { type OpenDocument, whyUnsound, whyUnsurveyable } from '../../../state/documents/document';
import { perform } from '../../../state/documents/store';
import { useJob } from '../../../state/jobs/run';
import { whyNoWorld } from '../../../state/worlds';
import { Button } from '../../../ui/Button';
import { DialogFrame, showDialog } from '../../../ui/dialogs';
import { Empty, Working } from '../../../ui/notices';
import { MeasureBar, MeasureStatus, usePruning } from './Measure';
import { Preview } from './Preview';
import './simplify.css';

const MODES = {
  exact: {
    label: 'Exact',
    promise: 'A smaller tree that plays the same episodes, on every seed and in every scenario.',
    nothing:
      'No exact rule makes this tree smaller. Measured may still find parts that a scenario does not need.',
  },
  prune: {
    label: 'Measured',
    promise:
      'Drops what one scenario does not need. The tree may then act differently, above all in others.',
    nothing:
      'No part could go without risking a loss on this scenario. More episodes can show smaller differences.',
  },
  select: {
    label: 'Select/When',
    promise: 'Turns chains of IfElse into lists of priorities that play the same episodes.',
    nothing: 'This tree has no chain of two or more IfElse.',
  },
} as const;

/** The only mode that XML has. */
const FOR_XML = {
  label: 'Exact',
  promise: 'A smaller tree that ticks just as this one does. The rest of the file stays as it is.',
  nothing:
    'No exact rule makes this tree smaller. A node that has a name or a script is never merged away.',
};

type Mode = keyof typeof MODES;

const isMode = (name: string): name is Mode => Object.hasOwn(MODES, name);

/** Previews the simplifier's work, and gives the change that the user accepts, if any. */
function showSimplifier(document: OpenDocument, first: Mode): Promise<Change | undefined> {
  return showDialog<Change>((answer) => (
    <DialogFrame title={`Simplify ${document.name}`} shape="full">
      <Simplifier document={document} first={first} answer={answer} />
    </DialogFrame>
  ));
}

interface SimplifierProps {
  readonly document: OpenDocument;
  readonly first: Mode;
  readonly answer: (change?: Change) => void;
}

function Simplifier({ document, first, answer }: SimplifierProps): ReactNode {
  const { parsed } = document;
  const [mode, setMode] = useState(first);
  const pruning = usePruning(document);
  const request = useMemo(
    () => (mode === 'prune' ? undefined : { source: parsed.source, by: mode }),
    [mode, parsed],
  );
  const { result: exact, error, done } = useJob('propose', request);
  const isWorking = request !== undefined && !exact && error === undefined;
  const proposal = mode === 'prune' ? pruning.result?.proposal : exact;
  const blocked = isWorking ? '' : whyNotApplicable(proposal, mode);
  // Enter applies what the dialog opened with, unless the user has gone elsewhere in the meantime.
  const apply = useRef<HTMLButtonElement>(null);
  const isUntouched = useRef(true);
  useEffect(() => {
    if (isWorking) return;
    // A blocked button would show its tip, which would take the first Escape.
    if (isUntouched.current && blocked === undefined) apply.current?.focus();
    isUntouched.current = false;
  }, [isWorking, blocked]);
  const touch = (): boolean => (isUntouched.current = false);
  const modes = parsed.xml ? Object.entries({ exact: FOR_XML }) : Object.entries(MODES);
  const { promise, nothing } = parsed.xml ? FOR_XML : MODES[mode];

  let body = <MeasureStatus parsed={parsed} pruning={pruning} />;
  if (isWorking) body = <Working title="Simplifying…" done={done} />;
  else if (error !== undefined) {
    const advice = error.replace(parsed.source.file, document.name);
    body = <Empty icon={CircleAlert} title="Cannot rewrite it" advice={advice} />;
  } else if (proposal && proposal.steps.length + proposal.notes.length > 0) {
    body = <Preview key={mode} document={parsed} proposal={proposal} />;
  } else if (proposal) {
    body = <Empty icon={CircleCheck} title="Nothing to change" advice={nothing} />;
  }

  return (
    <Tabs.Root
      className="simplifier"
      value={mode}
      onKeyDown={({ key }) => key === 'Enter' || touch()}
      onPointerDown={touch}
      onValueChange={(name) => isMode(name) && setMode(name)}
    >
      <div className="row">
        <Tabs.List className="simplifier-modes" aria-label="Kind of simplification">
          {modes.map(([name, { label }]) => (
            <Tabs.Trigger key={name} value={name}>
              {label}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <p className="soft grow">{promise}</p>
      </div>
      <Tabs.Content className="simplifier-body" value={mode} tabIndex={-1}>
        {mode === 'prune' && !whyNoWorld(parsed) && (
          <MeasureBar parsed={parsed} pruning={pruning} />
        )}
        {body}
      </Tabs.Content>
      <div className="row">
        <p className="grow figure" role="status">
          {proposal && <NodeCounts proposal={proposal} />}
        </p>
        <Button label={isWorking ? 'Cancel' : 'Close'} onClick={() => answer()} />
        <Button
          label="Apply"
          look="primary"
          ref={apply}
          blocked={blocked}
          onClick={() => answer(proposal?.change)}
        />
      </div>
    </Tabs.Root>
  );
}

function whyNotApplicable(proposal: Proposal | undefined, mode: Mode): string | undefined {
  if (!proposal && mode === 'prune') return 'Measure first.';
  return proposal?.change.length ? undefined : 'There is nothing to change.';
}

function NodeCounts({ proposal }: { readonly proposal: Proposal }): ReactNode {
  const { nodes, steps } = proposal;
  const written = writtenText(proposal);
  const aside = written ? ` (${written})` : '';
  if (steps.length === 0)
    return <span className="soft">{counted(nodes.before, 'node') + aside}</span>;
  return (
    <>
      <strong>
        {grouped(nodes.before)} → {counted(nodes.after, 'node')}
      </strong>
      <span className="soft">{`${aside} in ${counted(steps.length, 'step')}`}</span>
    </>
  );
}

function opening(mode: Mode, blocked = whyUnsound): Pick<Command, 'blocked' | 'run'> {
  return onDocument(async (document) => {
    const change = await showSimplifier(document, mode);
    if (!change) return;
    perform(document, () => change);
    // The part that was in view may be gone, and what is left may fit at a larger size.
    frameAfresh();
  }, blocked);
}

export const SIMPLIFY_COMMANDS = {
  simplify: {
    id: 'edit.simplify',
    label: 'Simplify…',
    icon: WandSparkles,
    keys: ['Mod+Shift+Y'],
    ...opening('exact'),
  },
  prune: {
    id: 'edit.prune',
    label: 'Prune by measuring…',
    icon: Scissors,
    keys: ['Mod+Shift+U'],
    ...opening('prune', ({ parsed }) => whyUnsurveyable(parsed)),
  },
  rewrite: {
    id: 'edit.rewriteAsSelect',
    label: 'Rewrite as Select/When…',
    icon: ListOrdered,
    keys: ['Mod+Shift+L'],
    ...opening('select', (document) =>
      document.parsed.xml ? ONLY_EXACT_FOR_XML : whyUnsound(document),
    ),
  },
} satisfies Record<string, Command>;
