import { join } from 'node:path';

import { createRouterClient } from '@orpc/server';
import { onTestFinished } from 'vitest';

import { Archive } from '#main/archive/archive';
import { createService } from '#main/service/service';

import { folderWith } from './folders';
import { BUILT_WORKER } from './search';

/** An archive that is closed when the running test ends. */
export function openArchive(path = join(folderWith(), 'archive.sqlite')): Archive {
  const archive = new Archive(path);
  onTestFinished(() => archive.close());
  return archive;
}

/** A service that lasts as long as the running test, and `api`, by which a window would call it. */
export function openService({
  folder = folderWith(),
  archivePath = 'archive.sqlite',
  workers = 1,
  hasWindow = false,
} = {}) {
  const service = createService(
    { folder, archivePath, workers, confined: true, hasWindow },
    BUILT_WORKER,
  );
  onTestFinished(() => service.close());
  return { service, api: createRouterClient(service.router), folder };
}
