import { resolve } from 'node:path';

import { Archive } from '../archive/archive';
import { defaultArchivePath } from '../archive/connection';
import { Grouper } from '../archive/grouper';
import { Pool } from '../evaluation/pool';
import { WorldCreator } from '../worlds/starting/create';
import { Background } from './background/background';
import { createFiles } from './files/files';
import type { Host } from './host';
import { LiveLink } from './live/link';
import { Monitors } from './monitor/monitors';
import { procedureAfter } from './procedure';
import { appRouter, workspaceRouter } from './routers/app';
import { balanceRouter } from './routers/balance';
import { browsingRouter } from './routers/browsing';
import { documentsRouter } from './routers/documents';
import { comparisonRouter, evaluationRouter, simplifyRouter } from './routers/evaluation';
import { exchangeRouter } from './routers/exchange';
import { experimentsRouter } from './routers/experiments';
import { gamesRouter } from './routers/games';
import { liveRouter } from './routers/live';
import { monitorRouter } from './routers/monitor';
import { picksRouter, runsRouter } from './routers/runs';
import { studiesRouter } from './routers/studies';
import { worldsRouter } from './routers/worlds';
import { Runner } from './runs/runner';
import { Worlds } from './worlds';

export type Service = ReturnType<typeof createService>;
export type Router = Service['router'];

/**
 * Opens no file and starts no thread until a call needs one, so the editor works without an
 * archive. `workerFile` is for callers that run from source, away from the built worker.
 */
export function createService(host: Host, workerFile?: URL) {
  const archivePath = resolve(host.folder, host.archivePath ?? defaultArchivePath());
  const archive = new Archive(archivePath);
  const pool = new Pool(host.workers, workerFile);
  const grouper = new Grouper(archive, workerFile);
  const background = new Background(host, archive, pool, workerFile);
  const runner = new Runner(archive, pool, host.hasWindow ? background : undefined);
  const live = new LiveLink();
  const monitors = new Monitors();
  const files = createFiles(host);
  const worlds = new Worlds(files, { workerFile });
  const writing = procedureAfter(() => background.untilWritable());
  return {
    router: {
      app: appRouter(host, { archivePath, workers: pool.workers }),
      balance: balanceRouter(background, worlds),
      browsing: browsingRouter(archive, writing, { runner, grouper, background }),
      comparison: comparisonRouter(background, worlds),
      documents: documentsRouter(host),
      evaluation: evaluationRouter(background, worlds),
      exchange: exchangeRouter(archive, background),
      experiments: experimentsRouter(archive, writing, { runner, files, workerFile }),
      games: gamesRouter(archive, writing),
      live: liveRouter(live),
      monitor: monitorRouter(monitors, files),
      picks: picksRouter(archive, pool, worlds),
      runs: runsRouter(archive, writing, runner, worlds),
      simplify: simplifyRouter(background, worlds),
      studies: studiesRouter(archive, writing, background),
      workspace: workspaceRouter(archive, writing),
      worlds: worldsRouter(worlds, new WorldCreator(files, workerFile)),
    },
    archive,
    runner,
    pool,
    /** Stops all work. Unfinished runs are archived as interrupted. */
    async close(): Promise<void> {
      runner.close();
      await Promise.all([live.close(), monitors.close()]);
      await Promise.all([pool.close(), grouper.close(), background.close(), runner.tidied()]);
      archive.close();
    },
  };
}
