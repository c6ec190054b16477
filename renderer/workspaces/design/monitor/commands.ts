import {
  CircleCheck,
  CirclePause,
  CircleX,
  Play,
  RadioTower,
  ShieldAlert,
  Unplug,
  X,
} from 'lucide-react';

import { required } from '#core/errors';
import { originOf } from '#core/language/xml/origins';
import type { HookKind, Substitute } from '#core/monitor/news';
import { placingOf } from '#core/monitor/placing';
import { contains, type RunningNode } from '#core/monitor/running-tree';

import { type Command, refreshCommands } from '../../../commands/command';
import { service } from '../../../connection/service';
import { activeDocument, addDocument, selectedSite } from '../../../state/documents/store';
import { switchOff } from '../../../state/live/store';
import { makeRoom } from '../../../state/monitor/documents';
import { closeLog } from '../../../state/monitor/logs';
import { closeMonitor, disconnect, useChosenUse, useMonitor } from '../../../state/monitor/store';
import { showWorkspace } from '../../../state/navigation';
import { ask } from '../../../ui/dialogs';
import { NEW_XML } from '../commands';

// The store changes with every step, which is too often to ask every command again.
useMonitor.subscribe((now, before) => {
  const keys = ['isOpen', 'session', 'isConnected', 'control'] as const;
  if (keys.some((key) => now[key] !== before[key])) refreshCommands();
});
useChosenUse.subscribe(refreshCommands);

const session = (): { id: string } => ({ id: required(useMonitor.getState().session).id });

const needsArming = (): string | undefined =>
  useMonitor.getState().control.isArmed ? undefined : 'Arm the monitor first.';

/** The selected node in each use of its subtree, or only in the use that has been chosen. */
function selectedNodes(): RunningNode[] {
  const [document, tree] = [activeDocument(), useMonitor.getState().recording?.tree];
  const [site, placing] = [
    selectedSite(document),
    document && tree && placingOf(tree, document.shown),
  ];
  if (!site || !tree || !placing) return [];
  const element = originOf(site.node)?.element;
  const nodes = tree.nodes.filter(
    ({ index }) => originOf(required(placing.ofNodes[index]).node)?.element === element,
  );
  const { use } = useChosenUse.getState();
  const chosen =
    use && tree.nodes[use.index] === use ? nodes.filter((node) => contains(use, node)) : [];
  return chosen.length > 0 ? chosen : nodes;
}

export function setHooks(nodes: readonly RunningNode[], kind?: HookKind): Promise<void> {
  return service.monitor.setHooks({ ...session(), uids: nodes.map(({ uid }) => uid), kind });
}

function hooking(kind: HookKind): Pick<Command, 'blocked' | 'checked' | 'run'> {
  const checked = (): boolean => {
    const hooks = new Map(useMonitor.getState().control.hooks);
    const nodes = hooks.size > 0 ? selectedNodes() : [];
    return nodes.length > 0 && nodes.every(({ uid }) => hooks.get(uid) === kind);
  };
  return {
    checked,
    blocked: () =>
      needsArming() ??
      (selectedNodes().length > 0 ? undefined : 'Select a node of the running tree first.'),
    run: () => setHooks(selectedNodes(), checked() ? undefined : kind),
  };
}

function resuming(result?: Substitute): Pick<Command, 'blocked' | 'run'> {
  return {
    blocked: () =>
      useMonitor.getState().control.pausedAt === undefined
        ? 'The program is not paused.'
        : undefined,
    run: () => service.monitor.resume({ ...session(), result }),
  };
}

async function toggleArmed(): Promise<void> {
  const asked = session();
  if (useMonitor.getState().control.isArmed) return service.monitor.disarm(asked);
  const title = `Arm the monitor on ${useMonitor.getState().session?.address}?`;
  const detail =
    'Breakpoints and substituted results act on the real program. A breakpoint stops its whole tree, safety checks included, while motors and other threads go on. They are removed when you disarm or leave.';
  if (!(await ask(title, detail, ['Arm'], { isDestructive: true }))) return;
  await service.monitor.arm(asked);
  useMonitor.setState({ warning: undefined });
}

export const MONITOR_COMMANDS = {
  show: {
    id: 'monitor.show',
    label: 'Monitor a BehaviorTree.CPP program…',
    icon: RadioTower,
    keys: ['Alt+Shift+G'],
    run() {
      // The pane stands beside a tab.
      const { id } = activeDocument() ?? addDocument({ name: 'untitled.xml', text: NEW_XML });
      showWorkspace('design');
      makeRoom(id);
      closeLog(id);
      switchOff();
      useMonitor.setState({ isOpen: true });
    },
  },
  arm: {
    id: 'monitor.arm',
    label: 'Arm the monitor, to pause the program or substitute results',
    icon: ShieldAlert,
    checked: () => useMonitor.getState().control.isArmed,
    blocked: () => (useMonitor.getState().isConnected ? undefined : 'Connect to a program first.'),
    run: toggleArmed,
  },
  resume: {
    id: 'monitor.resume',
    label: 'Let the program go on',
    icon: Play,
    keys: ['Mod+F8'],
    ...resuming(),
  },
  succeed: {
    id: 'monitor.succeed',
    label: 'Go on as if the node succeeded',
    icon: CircleCheck,
    ...resuming('success'),
  },
  fail: {
    id: 'monitor.fail',
    label: 'Go on as if the node failed',
    icon: CircleX,
    ...resuming('failure'),
  },
  disconnect: {
    id: 'monitor.disconnect',
    label: 'Disconnect the monitor',
    icon: Unplug,
    blocked: () => (useMonitor.getState().session ? undefined : 'It is not connected.'),
    run: disconnect,
  },
  close: {
    id: 'monitor.close',
    label: 'Close the monitor',
    icon: X,
    blocked: () => (useMonitor.getState().isOpen ? undefined : 'It is not open.'),
    run: closeMonitor,
  },
} satisfies Record<string, Command>;

/** What the graph offers on a node, while the monitor is armed. */
export const HOOK_COMMANDS: readonly Command[] = [
  {
    id: 'monitor.breakpoint',
    label: 'Pause the program here',
    icon: CirclePause,
    ...hooking('breakpoint'),
  },
  { id: 'monitor.success', label: 'Substitute success', icon: CircleCheck, ...hooking('success') },
  { id: 'monitor.failure', label: 'Substitute failure', icon: CircleX, ...hooking('failure') },
];

export const REMOVE_ALL_HOOKS: Command = {
  id: 'monitor.removeAll',
  label: "Remove every hook from the program, other clients' too",
  blocked: needsArming,
  run: () => service.monitor.removeAllHooks(session()),
};
