const RETRY_MILLISECONDS = 1000;

/**
 * Starts a worker whose first message says that it has loaded. Its script comes from the service,
 * which may be away just then, so a failed fetch is tried again until it succeeds.
 */
export function loadedWorker(Script: new () => Worker): Promise<Worker> {
  return new Promise((resolve, reject) => {
    const worker = new Script();
    const onError = (event: Event): void => {
      worker.terminate();
      // A script that threw would only throw again. A fetch that failed is a plain Event.
      if (event instanceof ErrorEvent) reject(new Error(event.message));
      else setTimeout(() => resolve(loadedWorker(Script)), RETRY_MILLISECONDS);
    };
    const onLoad = (): void => {
      worker.removeEventListener('error', onError);
      resolve(worker);
    };
    worker.addEventListener('error', onError);
    worker.addEventListener('message', onLoad, { once: true });
  });
}
