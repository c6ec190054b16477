import { useEffect, useState } from 'react';

import type { Balance, BalanceProgress } from '#core/balance/balance';
import { messageOf } from '#core/errors';

import { type Inputs, service } from '../../../connection/service';

export type BalanceRequest = Inputs['balance']['fit'];

interface BalancingState {
  /** What the progress or the result is for, whatever the form has been changed to since. */
  readonly request?: BalanceRequest;
  readonly progress?: BalanceProgress;
  readonly result?: Balance;
  readonly error?: string;
}

export interface Balancing extends BalancingState {
  readonly start: (request: BalanceRequest) => void;
  readonly cancel: () => void;
}

/** Balances on request. The work stops when its component goes. */
export function useBalancing(): Balancing {
  const [state, setState] = useState<BalancingState>({});
  const [running, setRunning] = useState<AbortController>();
  useEffect(() => () => running?.abort(), [running]);

  const run = async (request: BalanceRequest, signal: AbortSignal): Promise<void> => {
    for await (const event of await service.balance.fit(request, { signal })) {
      signal.throwIfAborted();
      setState(
        'balance' in event ? { request, result: event.balance } : { request, progress: event },
      );
    }
  };

  return {
    ...state,
    start(request) {
      const controller = new AbortController();
      setRunning(controller);
      setState({ request, progress: { done: 0, curve: [] } });
      run(request, controller.signal).catch((error: unknown) => {
        if (!controller.signal.aborted) setState({ error: messageOf(error) });
      });
    },
    cancel() {
      running?.abort();
      setState({});
    },
  };
}
