import { createService, type Service } from '../service/service';
import type { HostFlags } from './flags';

/** As shells report a death by each signal: 128 and its number. */
const EXIT_CODES = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 } as const;

/** Does `work` with a service, and closes it however that ends. Ctrl-C aborts the signal. */
export async function withService(
  { archive, workers }: HostFlags,
  work: (service: Service, signal: AbortSignal) => Promise<void> | void,
): Promise<void> {
  const folder = process.cwd();
  const service = createService({ archivePath: archive, workers, folder, confined: false });
  const interruption = new AbortController();
  for (const [name, code] of Object.entries(EXIT_CODES)) {
    process.once(name, () => {
      process.exitCode = code;
      interruption.abort();
      void service.close();
    });
  }
  try {
    await work(service, interruption.signal);
  } catch (error) {
    if (!interruption.signal.aborted) throw error;
  } finally {
    await service.close();
  }
}
