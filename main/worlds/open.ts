import type { Survey } from '#core/worlds/own/version';
import { type OwnWorld, ownWorldOf } from '#core/worlds/own/world';

import { type WorldFiles, worldFilesAt } from './sources';
import { SimulatorThread } from './thread';
import { assertTrusted } from './trust';

/** The latest survey of each vocabulary file. */
const surveys = new Map<string, { readonly revision: string; readonly survey: Promise<Survey> }>();

async function surveyOf(world: WorldFiles, beside?: URL): Promise<Survey> {
  const thread = new SimulatorThread(world, beside);
  try {
    return await thread.run('survey');
  } catch (error) {
    // Its cause may lie outside the world's files, as a package that is not installed does.
    if (surveys.get(world.file)?.revision === world.revision) surveys.delete(world.file);
    throw error;
  } finally {
    await thread.close();
  }
}

/**
 * A user's world as its files now stand. It needs their consent, since the first time that a version
 * is opened, a few episodes are played to learn its measures.
 */
export async function openOwnWorld(path: string, beside?: URL): Promise<OwnWorld> {
  const world = worldFilesAt(path);
  const { file, vocabulary, revision, runs } = world;
  assertTrusted(file, runs);
  const known = surveys.get(file);
  const survey = known?.revision === revision ? known.survey : surveyOf(world, beside);
  surveys.set(file, { revision, survey });
  return ownWorldOf({ file, vocabulary, revision, survey: await survey });
}
