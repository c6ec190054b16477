import { Radio } from 'lucide-react';

import { type Command, refreshCommands } from '../../../commands/command';
import { service } from '../../../connection/service';
import { onDocument } from '../../../state/documents/commands';
import { LINKED_GAMES } from '../../../state/live/source';
import { switchOff, switchOn, useLive } from '../../../state/live/store';
import { makeRoom } from '../../../state/monitor/documents';
import { closeLog } from '../../../state/monitor/logs';
import { closeMonitor } from '../../../state/monitor/store';
import { ask } from '../../../ui/dialogs';
import { tell } from '../../../ui/toasts';

export function lineFor(address: string): string {
  return `await import('espalier/runtime/link').then(({ link }) => link(tree, '${address}'));`;
}

const needsLink = (): string | undefined =>
  useLive.getState().address ? undefined : 'Switch the live link on first.';

// The store changes with every turn, which is too often to ask every command again.
useLive.subscribe((now, before) => {
  if (now.source !== before.source || now.address !== before.address) refreshCommands();
});

export const LIVE_COMMANDS = {
  show: {
    id: 'live.show',
    label: 'Watch a running game over the live link',
    icon: Radio,
    keys: ['Alt+Shift+W'],
    ...onDocument(({ id }) => {
      makeRoom(id);
      closeLog(id);
      closeMonitor();
      switchOn(LINKED_GAMES);
    }),
  },
  copyLine: {
    id: 'live.copyLine',
    label: "Copy the live link's line",
    blocked: needsLink,
    async run() {
      await navigator.clipboard.writeText(lineFor(useLive.getState().address ?? ''));
      tell('The line is on the clipboard.');
    },
  },
  renew: {
    id: 'live.renew',
    label: 'Give the live link a new token…',
    blocked: needsLink,
    async run() {
      const detail = 'Games that have the old line will be shut out until you paste the new one.';
      if (await ask('Make a new token?', detail, ['Make a new token'])) await service.live.renew();
    },
  },
  switchOff: {
    id: 'live.switchOff',
    label: 'Switch the live link off',
    blocked: () => (useLive.getState().source ? undefined : 'It is off.'),
    run: switchOff,
  },
} satisfies Record<string, Command>;
