import { createService, type Service } from '../service/service';
import type { HostFlags } from './flags';
import { usingUntilInterrupted } from './io/interrupt';

export async function withService(
  { archive, workers }: HostFlags,
  work: (service: Service) => Promise<void> | void,
): Promise<void> {
  const folder = process.cwd();
  const service = createService({ archivePath: archive, workers, folder, confined: false });
  await usingUntilInterrupted(service, () => work(service));
}
