import { type Debugger, Session } from 'node:inspector';

import { type Frame, pathOfUrl } from './errors';

/** A thread in native code never pauses. */
const PATIENCE_MS = 2000;

const [ENABLE, PAUSE, DISABLE] = [1, 2, 3];

type Notice =
  | {
      readonly method: 'Debugger.scriptParsed';
      readonly params: Debugger.ScriptParsedEventDataType;
    }
  | { readonly method: 'Debugger.paused'; readonly params: Debugger.PausedEventDataType }
  | { readonly method?: undefined };

/** Where the thread of this name is, from the innermost call. Only a debugger can ask one that never yields. */
export function busyStackOf(name: string): Promise<Frame[]> {
  const session = new Session();
  const urls = new Map<string, string>();
  const send = (sessionId: string, id: number, method: string): void =>
    session.post('NodeWorker.sendMessageToWorker', {
      sessionId,
      message: JSON.stringify({ id, method }),
    });
  let frames: Frame[] = [];
  let timer: NodeJS.Timeout;
  return new Promise<Frame[]>((resolve) => {
    timer = setTimeout(() => resolve(frames), PATIENCE_MS);
    session.connect();
    session.on('NodeWorker.attachedToWorker', ({ params: { sessionId, workerInfo } }) => {
      if (!workerInfo.title.includes(name)) return;
      send(sessionId, ENABLE, 'Debugger.enable');
      send(sessionId, PAUSE, 'Debugger.pause');
    });
    session.on('NodeWorker.receivedMessageFromWorker', ({ params: { sessionId, message } }) => {
      const notice = JSON.parse(message) as Notice & { readonly id?: number };
      if (notice.method === 'Debugger.scriptParsed')
        urls.set(notice.params.scriptId, notice.params.url);
      if (notice.id === DISABLE) resolve(frames);
      if (notice.method !== 'Debugger.paused') return;
      frames = notice.params.callFrames.flatMap(({ location: { scriptId, lineNumber } }) => {
        const url = urls.get(scriptId);
        return url && !url.startsWith('node:')
          ? [{ file: pathOfUrl(url), line: lineNumber + 1 }]
          : [];
      });
      // A thread that is paused cannot be ended, and would keep this process from exiting.
      send(sessionId, DISABLE, 'Debugger.disable');
    });
    session.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
  }).finally(() => {
    clearTimeout(timer);
    session.disconnect();
  });
}
