import { type Debugger, Session } from 'node:inspector';

import { type Frame, pathOfUrl } from './errors';

/** A thread in native code never pauses. */
const PATIENCE_MS = 2000;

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
  let timer: NodeJS.Timeout;
  return new Promise<Frame[]>((resolve) => {
    timer = setTimeout(() => resolve([]), PATIENCE_MS);
    session.connect();
    session.on('NodeWorker.attachedToWorker', ({ params: { sessionId, workerInfo } }) => {
      if (!workerInfo.title.includes(name)) return;
      for (const [id, method] of ['Debugger.enable', 'Debugger.pause'].entries())
        session.post('NodeWorker.sendMessageToWorker', {
          sessionId,
          message: JSON.stringify({ id, method }),
        });
    });
    session.on('NodeWorker.receivedMessageFromWorker', ({ params: { message } }) => {
      const notice = JSON.parse(message) as Notice;
      if (notice.method === 'Debugger.scriptParsed')
        urls.set(notice.params.scriptId, notice.params.url);
      if (notice.method !== 'Debugger.paused') return;
      const frames = notice.params.callFrames.flatMap(({ location: { scriptId, lineNumber } }) => {
        const url = urls.get(scriptId);
        return url && !url.startsWith('node:')
          ? [{ file: pathOfUrl(url), line: lineNumber + 1 }]
          : [];
      });
      resolve(frames);
    });
    session.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
  }).finally(() => {
    clearTimeout(timer);
    session.disconnect();
  });
}
