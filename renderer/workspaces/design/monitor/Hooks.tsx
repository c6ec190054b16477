import { CirclePause, ShieldAlert, TriangleAlert, X } from 'lucide-react';
import { memo, type ReactNode } from 'react';

import { groupBy } from '#core/collections';
import { required } from '#core/errors';
import type { Node } from '#core/language/program/node';
import type { Control, HookKind } from '#core/monitor/news';
import type { Placing } from '#core/monitor/placing';
import { fullNameOf, type RunningNode, type RunningTree } from '#core/monitor/running-tree';
import { listed, shortened } from '#core/wording';

import { CommandButton } from '../../../commands/controls';
import { IconButton } from '../../../ui/Button';
import { HOOK_COMMANDS, MONITOR_COMMANDS, REMOVE_ALL_HOOKS, setHooks } from './commands';

const WORDS: Readonly<Record<HookKind, string>> = {
  breakpoint: 'pauses the program',
  success: 'forced to succeed',
  failure: 'forced to fail',
};

/** What the graph says on each written node that has a hook, in any use of its subtree. */
export function marksOf(
  { hooks, pausedAt }: Control,
  tree: RunningTree,
  { ofNodes }: Placing,
): Map<Node, string> {
  const writtenAs = ({ index }: RunningNode): Node => required(ofNodes[index]?.origins.at(-1));
  const kinds = new Map(hooks);
  const marks = new Map<Node, string>();
  for (const [written, nodes] of hooks.length > 0 ? groupBy(tree.nodes, writtenAs) : []) {
    const words = nodes.map(({ uid }) => {
      const kind = kinds.get(uid);
      return uid === pausedAt ? 'paused here' : kind && WORDS[kind];
    });
    const apart = nodes.flatMap(({ path }, at) => (words[at] ? `${words[at]} in ${path}` : []));
    const text = new Set(words).size === 1 ? words[0] : shortened(apart.join(', '), 60);
    if (text) marks.set(written, text);
  }
  return marks;
}

interface HooksProps {
  readonly control: Control;
  readonly tree: RunningTree;
}

/** All that is being done to the program, by this window or by another client. */
export const Hooks = memo(function Hooks({ control, tree }: HooksProps): ReactNode {
  const { isArmed, hooks, pausedAt, foreign } = control;
  const nodeOf = (uid: number): RunningNode => required(tree.byUid.get(uid));
  const nameOf = (uid: number): string => fullNameOf(nodeOf(uid));
  return (
    <>
      {foreign.length > 0 && (
        <div className="banner" role="alert">
          <TriangleAlert />
          <span className="grow">
            Another client set a hook on {shortened(listed(foreign.map(nameOf)), 120)}, which may
            pause the program or change a result.
          </span>
          <CommandButton command={REMOVE_ALL_HOOKS} label="Remove all" look="plain" />
        </div>
      )}
      {isArmed && (
        <section className="armed" aria-label="Armed">
          <div className="row">
            <ShieldAlert />
            <strong>Armed</strong>
            <span className="grow ellipsis soft end">Selected node:</span>
            {HOOK_COMMANDS.map((command) => (
              <CommandButton key={command.id} command={command} />
            ))}
          </div>
          <ul aria-label="Hooks">
            {hooks.map(([uid, kind]) => (
              <li key={uid} className="row">
                <span className="grow ellipsis">
                  {nameOf(uid)} <span className="soft">{WORDS[kind]}</span>
                </span>
                <IconButton
                  icon={X}
                  label={`Remove the hook on ${nameOf(uid)}`}
                  action={() => setHooks([nodeOf(uid)])}
                />
              </li>
            ))}
          </ul>
          {pausedAt !== undefined && (
            <div className="row armed-pause" role="alert">
              <CirclePause />
              <strong className="grow">The program is paused before {nameOf(pausedAt)}</strong>
              <CommandButton command={MONITOR_COMMANDS.succeed} />
              <CommandButton command={MONITOR_COMMANDS.fail} />
              <CommandButton command={MONITOR_COMMANDS.resume} label="Go on" look="primary" />
            </div>
          )}
        </section>
      )}
    </>
  );
});
