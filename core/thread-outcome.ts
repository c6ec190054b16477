import { InputError, messageOf } from './errors';
import { type FailurePoint, SimulatorFailure } from './worlds/own/failures';

/** An error loses its class between threads, so it travels as what is needed to make it again. */
export type Outcome =
  | { readonly result: unknown }
  | { readonly refusal: string; readonly point?: FailurePoint }
  | { readonly fault: Error };

export async function outcomeOf(work: () => unknown): Promise<Outcome> {
  try {
    return { result: await work() };
  } catch (error) {
    if (error instanceof SimulatorFailure) return { refusal: error.message, point: error.data };
    if (error instanceof InputError) return { refusal: error.message };
    // Only a plain error keeps its message on the way.
    const stack = error instanceof Error ? error.stack : undefined;
    return { fault: Object.assign(new Error(messageOf(error)), { stack }) };
  }
}

export function resultIn(outcome: Outcome): unknown {
  if ('result' in outcome) return outcome.result;
  if ('fault' in outcome) throw outcome.fault;
  const { refusal, point } = outcome;
  throw point ? new SimulatorFailure(refusal, point) : new InputError(refusal);
}
