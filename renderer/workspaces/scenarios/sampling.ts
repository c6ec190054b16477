import { episodeSeeds } from '#core/analysis/episodes';
import { draftText, type JsonObject } from '#core/worlds/files/editing';
import type { Family, Scenario } from '#core/worlds/world';

import { service } from '../../connection/service';
import { chooseFileToSave } from '../../panes/pickers/FilePicker';
import { rememberScenarioFile, withItsTrees } from '../../state/scenarios';
import { tell } from '../../ui/toasts';
import { fileNameOf, useEditing } from './editing';
import { movedTo } from './paths';

/** One member of the family in the editor. */
export interface Sample {
  /** From 1: the episode that plays on it, in a test with the same seed. */
  readonly episode: number;
  readonly scenario: Scenario;
  /** Its scenario file's object. */
  readonly file: JsonObject;
}

export function samplesOf(family: Family, seed: number, count: number): Sample[] {
  return Array.from(episodeSeeds(seed, count), (episodeSeed, place) => {
    const scenario = family.member(episodeSeed);
    return { episode: place + 1, scenario, file: JSON.parse(scenario.json) as JsonObject };
  });
}

/** Saves it as a plain scenario. The family stays in the editor. */
export async function saveSample({ episode, file }: Sample): Promise<void> {
  const { adapter, home } = useEditing.getState();
  const name = fileNameOf(home).replace(/(\.json)?$/i, `-${episode}.json`);
  const target = await chooseFileToSave('scenario', name, home.path ?? adapter.world.version?.file);
  if (!target) return;
  const placed = movedTo({ adapter, home: { ...home, path: null }, clean: file }, file, target);
  const text = draftText(adapter.tidied(placed));
  const result = await service.documents.write({ path: target, text });
  if (result.conflict) return;
  rememberScenarioFile(await withItsTrees({ file: result.path, text }));
  tell('Saved the sample, which is now among the scenarios.');
}
