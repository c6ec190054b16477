import { resolve } from 'node:path';

import { InputError } from '#core/errors';
import { isArchiveName } from '#core/evolution/archive-name';
import { PlainSettings } from '#core/evolution/run-settings';
import { genesOf, untunable } from '#core/evolution/tuning/genes';
import { type LockChange, settleLocks } from '#core/evolution/tuning/locks';
import { runnable } from '#core/language/program/document';
import { worldOf } from '#core/worlds/registry';

import { readScenario } from '../io/inputs';
import { assertSavable } from '../io/output';
import { withService } from '../session';
import { finish, type ResultFlags } from './evolve';
import { redisOf } from './follow';
import { readSeed } from './request';

export interface TuneFlags extends ResultFlags, PlainSettings {
  readonly method?: string;
  readonly scenario?: string;
  readonly alsoTrainOn?: readonly string[];
  readonly testOn?: readonly string[];
  readonly runs?: number;
  readonly pauseAt?: readonly number[];
  readonly lock?: readonly LockChange[];
}

export async function tune(path: string, flags: TuneFlags): Promise<void> {
  const redis = redisOf(flags);
  const { seed: tree, document } = readSeed({ file: path }, flags);
  const program = runnable(document);
  const reason = untunable(program, path);
  if (reason !== undefined) throw new InputError(reason);
  if (flags.runs !== undefined && (flags.search?.runs ?? flags.runs) !== flags.runs)
    throw new InputError('--runs and --search runs= are one setting, and are given two values.');
  const world = worldOf(document);
  const { method, runs, seed = 1, out } = flags;
  const request = {
    ...PlainSettings.parse(flags),
    seed,
    preset: method,
    search: { ...flags.search, ...(runs !== undefined && { runs }) },
    scenario: readScenario(world, flags.scenario),
    alsoTrainOn: flags.alsoTrainOn?.map((each) => readScenario(world, each)),
    testOn: flags.testOn?.map((each) => readScenario(world, each)),
    from: [tree],
    tuning: {
      pauses: flags.pauseAt,
      locks: settleLocks(genesOf(program), [], flags.lock ?? [], 0),
      file: isArchiveName(path) ? null : resolve(path),
    },
  };
  await withService(flags, async (service) => {
    const { archive } = service;
    if (out !== undefined)
      assertSavable(out, { archive: archive.path, inPlace: request.tuning.file });
    await finish(service, service.runner.start(request, redis), flags);
  });
}
