import { CircleAlert, X } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';

import { messageOf } from '#core/errors';
import { USUAL_PORT } from '#core/monitor/address';
import type { TreeRecording } from '#core/monitor/recording';
import { elapsedText } from '#core/monitor/tally';
import { counted } from '#core/wording';

import { CommandButton } from '../../../commands/controls';
import { Player } from '../../../panes/replay/Player';
import type { OpenDocument } from '../../../state/documents/document';
import { showRunningTree } from '../../../state/monitor/documents';
import { closeLog } from '../../../state/monitor/logs';
import { connect, type MonitorState, useMonitor } from '../../../state/monitor/store';
import { usePreferences } from '../../../state/preferences';
import { Button, IconButton } from '../../../ui/Button';
import { FaultBanner } from '../../../ui/notices';
import { useLivePlayback } from '../live/playback';
import { MONITOR_COMMANDS } from './commands';
import { Hooks, marksOf } from './Hooks';
import { OtherTree, Recorded, usePlaced } from './Recorded';

function statusOf({ session, isConnected, recording, pause, control }: MonitorState): string {
  if (!session) return recording ? 'Disconnected' : '';
  if (!isConnected) return `Waiting for ${session.address}`;
  if (pause && control.pausedAt === undefined) return 'The view is paused; the program runs on';
  return `Watching ${session.address}`;
}

function lossIn({ gaps, secondsAt }: TreeRecording): string | undefined {
  const losses = gaps.filter(({ cause }) => cause === 'lost');
  const last = losses.at(-1);
  if (!last) return undefined;
  const when = losses.length > 1 ? `${counted(losses.length, 'time')}, last at` : 'at';
  return `Transitions were lost ${when} ${elapsedText(secondsAt(last.step))}, so the totals fall short.`;
}

/** Shows a running BehaviorTree.CPP program in the debugger. */
export function MonitorPane({ document }: { readonly document: OpenDocument }): ReactNode {
  const monitor = useMonitor();
  const { session, waiting, warning, control, start } = monitor;
  const recording = monitor.pause?.recording ?? monitor.recording;
  const placed = usePlaced(document, recording);
  const playback = useLivePlayback(monitor, useMonitor.setState, placed?.stops?.turns);
  const [tree, placing] = [recording?.tree, placed?.placing];
  const marks = useMemo(
    () => tree && placing && marksOf(control, tree, placing),
    [control, tree, placing],
  );
  return (
    <Player
      className="pane player recorded"
      aria-label="Monitor"
      playback={playback}
      showing={session}
    >
      <header className="pane-header">
        <h2>Monitor</h2>
        <span className="grow faint ellipsis" role="status">
          {statusOf(monitor)}
        </span>
        {session && (
          <CommandButton
            command={MONITOR_COMMANDS.arm}
            label={control.isArmed ? 'Disarm' : 'Arm…'}
            look="plain"
          />
        )}
        <div className="toolbar">
          {session && <CommandButton command={MONITOR_COMMANDS.disconnect} />}
          <CommandButton command={MONITOR_COMMANDS.close} />
        </div>
      </header>
      {!session && <AddressForm isExplained={!recording} />}
      <FaultBanner message={waiting && `${waiting} The monitor keeps trying.`} />
      {warning && (
        <div className="banner" role="alert">
          <CircleAlert />
          <span className="grow">{warning}</span>
          <IconButton
            icon={X}
            label="Dismiss"
            onClick={() => useMonitor.setState({ warning: undefined })}
          />
        </div>
      )}
      <FaultBanner message={monitor.recording && lossIn(monitor.recording)} />
      {tree && <Hooks control={control} tree={tree} />}
      {tree && !placed && <OtherTree tree={tree} show={() => closeLog(showRunningTree(tree))} />}
      {placed && <Recorded {...placed} {...{ document, playback, start, marks }} />}
    </Player>
  );
}

function AddressForm({ isExplained }: { readonly isExplained: boolean }): ReactNode {
  const [typed, setTyped] = useState(() => usePreferences.getState().monitorAddress);
  const [refusal, setRefusal] = useState<string>();
  const submit = (): void => {
    try {
      connect(typed);
    } catch (error) {
      setRefusal(messageOf(error));
    }
  };
  return (
    <form
      className="monitor-address"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <div className="row">
        <input
          className="input grow"
          aria-label="The program's address"
          aria-invalid={refusal !== undefined}
          placeholder={`host:${USUAL_PORT}`}
          spellCheck={false}
          autoFocus
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            setRefusal(undefined);
          }}
        />
        <Button type="submit" label="Connect" look="primary" />
      </div>
      {refusal && (
        <p className="danger" role="alert">
          {refusal}
        </p>
      )}
      {isExplained && (
        <p className="soft">
          Give the address of a program that has a <code>BT::Groot2Publisher</code>, such as{' '}
          <code>localhost:{USUAL_PORT}</code>. The monitor only watches, unless you arm it.
        </p>
      )}
    </form>
  );
}
