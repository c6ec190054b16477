import { X } from 'lucide-react';
import type { ReactNode } from 'react';

import { counted } from '#core/wording';

import { Player, usePlayback } from '../../../panes/replay/Player';
import type { OpenDocument } from '../../../state/documents/document';
import { closeLog, type OpenLog, showLog } from '../../../state/monitor/logs';
import { IconButton } from '../../../ui/Button';
import { FaultBanner } from '../../../ui/notices';
import { OtherTree, Recorded, usePlaced } from './Recorded';

/** In steps a second. A log plays at its own average pace, within these. */
const PACE = { least: 2, most: 100 };

/** Shows a `.btlog` in the debugger. */
export function LogPane({
  document,
  log,
}: {
  readonly document: OpenDocument;
  readonly log: OpenLog;
}): ReactNode {
  const { name, recording, transitions, warning, start } = log;
  const { tree, lastTurn, secondsAt } = recording;
  const placed = usePlaced(document, recording);
  const playback = usePlayback(log, lastTurn, {
    stops: placed?.stops?.turns,
    pausedAt: 1,
    turnsPerSecond: Math.min(PACE.most, Math.max(PACE.least, lastTurn / secondsAt(lastTurn) || 0)),
  });
  const close = (): void => closeLog(document.id);
  const move = (): void => {
    close();
    showLog(log);
  };
  return (
    <Player className="pane player recorded" aria-label="Log" playback={playback} showing={log}>
      <header className="pane-header">
        <h2>Log</h2>
        <span className="grow faint ellipsis">
          {name} · {counted(transitions, 'transition')}
        </span>
        <IconButton icon={X} label="Close the log" onClick={close} />
      </header>
      <FaultBanner message={warning} />
      {placed ? (
        <Recorded {...placed} {...{ document, playback, start }} />
      ) : (
        <OtherTree tree={tree} show={move} />
      )}
    </Player>
  );
}
