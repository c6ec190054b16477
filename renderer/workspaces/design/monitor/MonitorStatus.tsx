import { RadioTower, ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';

import { counted, shortened } from '#core/wording';

import { Menu } from '../../../commands/controls';
import { useMonitor } from '../../../state/monitor/store';
import { MONITOR_COMMANDS } from './commands';

/** For the status bar. The monitor stays on behind other panes, and must not be forgotten there. */
export function MonitorStatus(): ReactNode {
  const address = useMonitor(({ session }) => session && shortened(session.address));
  const { isArmed, hooks, pausedAt } = useMonitor((state) => state.control);
  const isConnected = useMonitor((state) => state.isConnected);
  if (!address) return null;
  const watching = `${isConnected ? 'Monitoring' : 'Waiting for'} ${address}`;
  const danger =
    pausedAt === undefined
      ? `Armed on ${address}, with ${counted(hooks.length, 'hook')}`
      : `${address} is paused at a breakpoint`;
  return (
    <Menu groups={[Object.values(MONITOR_COMMANDS)]} side="top">
      <button type="button" aria-live="polite">
        <span className={isArmed ? 'row danger' : 'row'}>
          {isArmed ? <ShieldAlert /> : <RadioTower />} {isArmed ? danger : watching}
        </span>
      </button>
    </Menu>
  );
}
