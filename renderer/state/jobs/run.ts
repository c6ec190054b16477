import { useEffect, useState } from 'react';

import { messageOf } from '#core/errors';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { type Outcome, outcomeOf, resultIn } from '#core/thread-outcome';

import { loadedWorker } from '../../ui/workers';
import { readUsed } from '../documents/used-files';
import type { Job, Request, Result } from './jobs';
import JobWorker from './jobs.worker?worker';
import type { Calls, FromWorker, ToWorker, WantedFile } from './messages';
import type { TestingCalls } from './testing';

/** One worker is kept between jobs, with its code loaded and warm. Jobs that overlap start more. */
let spare: Promise<Worker> | undefined;

function release(worker: Promise<Worker>): void {
  if (spare) void worker.then((extra) => extra.terminate());
  else spare = worker;
}

function fileFor({ path, from }: WantedFile): SourceFile | string {
  try {
    return readUsed(path, from);
  } catch (error) {
    return messageOf(error);
  }
}

interface JobOptions {
  readonly signal: AbortSignal;
  readonly onProgress?: (done: number) => void;
  /** For a job that asks more of the page than its files. */
  readonly calls?: TestingCalls;
}

/** Does a job off the page's thread. The signal ends its worker, wherever that has got to. */
export async function runJob<Name extends Job>(
  job: Name,
  request: Request<Name>,
  { signal, onProgress, calls }: JobOptions,
): Promise<Result<Name>> {
  signal.throwIfAborted();
  const loading = spare ?? loadedWorker(JobWorker);
  spare = undefined;
  const worker = await loading;
  if (signal.aborted) release(loading);
  signal.throwIfAborted();

  const send = (message: ToWorker): void => worker.postMessage(message, []);
  const listening = new AbortController();
  const lists: Record<string, unknown[]> = {};
  const page: Partial<Calls> = { ...calls, read: (wanted) => Promise.resolve(wanted.map(fileFor)) };
  const outcome = await new Promise<Outcome>((resolve, reject) => {
    const kill = (reason: Error): void => {
      worker.terminate();
      reject(reason);
    };
    const take = ({ data }: MessageEvent<FromWorker>): void => {
      if (data.kind === 'progress') onProgress?.(data.done);
      else if (data.kind === 'call') {
        const { id, name, argument } = data;
        void outcomeOf(() => page[name]?.(argument as never)).then((answer) =>
          send({ kind: 'answer', id, outcome: answer }),
        );
      } else if (data.kind === 'items') (lists[data.field] ??= []).push(...data.items);
      else {
        listening.abort();
        release(loading);
        resolve(data.outcome);
      }
    };
    worker.addEventListener('message', take, listening);
    worker.addEventListener('error', ({ message }) => kill(new Error(message)), listening);
    signal.addEventListener('abort', () => kill(signal.reason as Error), listening);
    send({ kind: 'start', job, request });
  }).finally(() => listening.abort());
  return { ...(resultIn(outcome) as object), ...lists } as Result<Name>;
}

const EARLIER_KEPT_MS = 300;

interface JobState<Name extends Job> {
  readonly result?: Result<Name>;
  readonly error?: string;
  /** The result of an earlier request, for a moment, so that a view need not flicker between the two. */
  readonly earlier?: Result<Name>;
  /** From 0 to 1, once a job that is under way has said. */
  readonly done?: number;
}

/** Runs a job whenever its request is another object, and stops it when that is no longer wanted. */
export function useJob<Name extends Job>(
  job: Name,
  request: Request<Name> | undefined,
): JobState<Name> {
  const [ended, setEnded] = useState<JobState<Name> & { readonly request?: Request<Name> }>({});
  const [progress, setProgress] = useState<{ request: Request<Name>; done: number }>();
  useEffect(() => {
    if (!request) return undefined;
    const stopping = new AbortController();
    const { signal } = stopping;
    const forgetting = setTimeout(() => setEnded({}), EARLIER_KEPT_MS);
    const end = (state: JobState<Name>): void => {
      clearTimeout(forgetting);
      if (!signal.aborted) setEnded({ ...state, request });
    };
    const onProgress = (done: number): void => setProgress({ request, done });
    runJob(job, request, { signal, onProgress }).then(
      (result) => end({ result }),
      (error: unknown) => end({ error: messageOf(error) }),
    );
    return () => {
      clearTimeout(forgetting);
      stopping.abort();
    };
  }, [job, request]);
  if (ended.request === request) return ended;
  return {
    earlier: ended.result,
    done: progress?.request === request ? progress?.done : undefined,
  };
}
