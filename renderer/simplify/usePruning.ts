import { useEffect, useState } from 'react';

import { messageOf } from '#core/errors';
import { runnable, type TreeDocument } from '#core/language/program/document';
import { printProgram } from '#core/language/syntax/print';
import { applyCuts } from '#core/simplify/measured/cuts';
import type { Pruning } from '#core/simplify/measured/prune';
import { ownDefinesOf, type Proposal, proposalOf } from '#core/simplify/proposal';
import { worldOf } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';

import { service } from '../connection/service';
import { chosenScenario } from '../scenarios/store';

export interface PruneResult extends Pruning {
  readonly scenario: Scenario;
  readonly proposal: Proposal;
}

interface PruneState {
  /** The share that is done, while it runs. */
  readonly done?: number;
  readonly result?: PruneResult;
  readonly error?: string;
}

export interface PruneControl extends PruneState {
  readonly start: (episodes: number, seed: number) => void;
  readonly cancel: () => void;
}

/** Prunes a document on request. The work stops when its component goes. */
export function usePruning(parsed: TreeDocument): PruneControl {
  const [state, setState] = useState<PruneState>({});
  const [running, setRunning] = useState<AbortController>();
  useEffect(() => () => running?.abort(), [running]);

  const run = async (episodes: number, seed: number, signal: AbortSignal): Promise<void> => {
    const scenario = chosenScenario(worldOf(parsed));
    const program = printProgram(runnable(parsed));
    const request = {
      program,
      defines: ownDefinesOf(parsed),
      scenario: scenario.json,
      episodes,
      seed,
    };
    for await (const event of await service.simplify.prune(request, { signal })) {
      signal.throwIfAborted();
      if ('done' in event) setState(event);
      else {
        const proposal = proposalOf(parsed, applyCuts(parsed, event.pruning.cuts));
        setState({ result: { ...event.pruning, scenario, proposal } });
      }
    }
  };

  return {
    ...state,
    start(episodes, seed) {
      const controller = new AbortController();
      setRunning(controller);
      setState({ done: 0 });
      run(episodes, seed, controller.signal).catch((error: unknown) => {
        if (!controller.signal.aborted) setState({ error: messageOf(error) });
      });
    },
    cancel() {
      running?.abort();
      setState({});
    },
  };
}
