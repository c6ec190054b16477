import { CircleAlert, LocateFixed } from 'lucide-react';
import type { ReactNode } from 'react';

import { siteOfNode } from '#core/tracing/labels';

import { Button } from '../../ui/Button';
import { goToNode, type Session } from './session';

/** Says what stopped an episode or the bench, if anything did, and leads to where. */
export function TickFault({ session }: { readonly session: Session }): ReactNode {
  const { shown, replay, playback } = session;
  const { fault } = replay;
  if (!fault) return null;
  return (
    <div className="banner fault tick-fault" role="alert">
      <CircleAlert />
      <span className="grow">{fault.message}</span>
      <Button
        look="icon"
        icon={LocateFixed}
        label="Go to the error"
        blocked={siteOfNode(shown, fault.node) ? undefined : "It is in an opponent's tree."}
        onClick={() => {
          playback.seek(replay.lastTurn);
          goToNode(shown, fault.node);
        }}
      />
    </div>
  );
}
