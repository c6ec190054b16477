import { FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';

import { baseName, numberedApart } from '#core/wording';

import { service } from '../../../connection/service';
import { chooseFilesToOpen } from '../../../panes/pickers/FilePicker';
import { useOfferedWorlds } from '../../../state/documents/worlds';
import { refreshWorld, worldState } from '../../../state/worlds';
import { IconButton } from '../../../ui/Button';
import { Select } from '../../../ui/Field';
import { attempt } from '../../../ui/toasts';
import { setForm } from './state';

/** Functions and scenarios belong to one world, so a change drops them. */
async function chooseWorld(name: string): Promise<void> {
  if (!worldState(name).world) await refreshWorld(name);
  setForm({ world: name, functions: undefined, alsoTrainOn: [], testOn: [] });
}

async function chooseVocabulary(): Promise<void> {
  const [file] = await chooseFilesToOpen('vocabulary');
  if (file !== undefined) await chooseWorld((await service.worlds.status({ file })).file);
}

/** For a run without seeds. */
export function WorldField({ name }: { readonly name: string }): ReactNode {
  const worlds = new Map(useOfferedWorlds().map((world) => [world.name, world.title]));
  if (!worlds.has(name)) worlds.set(name, worldState(name).world?.title ?? baseName(name));
  const titles = numberedApart([...worlds.values()]);
  return (
    <div className="wide row world-field">
      <Select
        label="World"
        title={name}
        options={[...worlds.keys()].map((each, place) => [each, titles[place] ?? each])}
        value={name}
        onChange={(to) => attempt(() => chooseWorld(to))}
      />
      <IconButton icon={FolderOpen} label="Open a world of your own…" action={chooseVocabulary} />
    </div>
  );
}
