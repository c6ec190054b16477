import { type ClientLink, mapEventIterator } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';

import type { RefusalCode } from '#main/service/host';

import { ConnectionError, connectionStatus } from './status';

const STORAGE_KEY = 'espalier.token';

/**
 * The token of this launch of `serve`. It arrives in the address's fragment, and moves to storage
 * so that it outlives a reload without showing in bookmarks or screenshots. Every tab shares that
 * storage, so opening a new launch's address also revives the tabs of the last one.
 */
function currentToken(): string {
  const arrived = new URLSearchParams(location.hash.slice(1)).get('token');
  if (arrived !== null) {
    localStorage.setItem(STORAGE_KEY, arrived);
    history.replaceState(history.state, '', location.pathname + location.search);
  }
  return localStorage.getItem(STORAGE_KEY) ?? '';
}

const REFUSED: RefusalCode = 4401;
const RETRY_MILLISECONDS = 1000;

const LOST_MESSAGE = 'The connection to Espalier is lost. Check that it is still running.';
const REFUSED_MESSAGE =
  'Espalier does not recognise this page. Open the address that it printed when it started.';

interface Connection {
  readonly socket: WebSocket;
  readonly link: ClientLink<object>;
  /** Settles, with a sentence that says why, once the socket has closed. */
  readonly closed: Promise<string>;
}

/** Links to `serve`, and keeps doing so whenever the socket drops. */
export function socketLink(): ClientLink<object> {
  let current = connect();
  // Pasting a new launch's address changes only the fragment, so the page does not reload.
  window.addEventListener('hashchange', () => currentToken());

  function connect(): Connection {
    const query = new URLSearchParams({ token: currentToken() });
    const socket = new WebSocket(`ws://${location.host}/service?${query.toString()}`);
    const closed = new Promise<string>((resolve) => {
      socket.addEventListener('close', ({ code }) => {
        connectionStatus.setState(code === REFUSED ? 'refused' : 'lost');
        resolve(code === REFUSED ? REFUSED_MESSAGE : LOST_MESSAGE);
        setTimeout(() => (current = connect()), RETRY_MILLISECONDS);
      });
    });
    const link = new RPCLink({ websocket: socket });
    // A refused socket opens too, in order to be told why, so only an answer proves a welcome.
    link.call(['app', 'info'], undefined, { context: {} }).then(
      () => connectionStatus.setState('connected'),
      () => socket.close(),
    );
    return { socket, link, closed };
  }

  return {
    async call(path, input, options) {
      const { socket, link, closed } = current;
      const explained = async (error: unknown): Promise<unknown> =>
        socket.readyState === WebSocket.OPEN || options.signal?.aborted
          ? error
          : new ConnectionError(await closed, { cause: error });
      try {
        const answer = await link.call(path, input, options);
        // A stream can fail long after its call has been answered.
        return isStream(answer)
          ? mapEventIterator(answer, { value: (value) => Promise.resolve(value), error: explained })
          : answer;
      } catch (error) {
        throw await explained(error);
      }
    },
  };
}

function isStream(answer: unknown): answer is AsyncIterator<unknown> {
  return typeof answer === 'object' && answer !== null && Symbol.asyncIterator in answer;
}
