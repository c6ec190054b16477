import { FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';

import { baseName, numberedApart } from '#core/wording';

import { service } from '../../../connection/service';
import { chooseFilesToOpen } from '../../../panes/pickers/FilePicker';
import { titleAmong, useOfferedWorlds } from '../../../state/documents/worlds';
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
  const offered = useOfferedWorlds();
  const worlds = offered.some((world) => world.name === name)
    ? offered
    : [...offered, worldState(name).world ?? { name, title: baseName(name) }];
  const titles = numberedApart(worlds.map((world) => titleAmong(worlds, world)));
  return (
    <div className="field wide">
      <h3 className="caption">World</h3>
      <div className="row world-field">
        <Select
          aria-label="World"
          title={name}
          options={worlds.map((world, place) => [world.name, titles[place] ?? world.name])}
          value={name}
          onChange={(to) => attempt(() => chooseWorld(to))}
        />
        <IconButton icon={FolderOpen} label="Open a world of your own…" action={chooseVocabulary} />
      </div>
    </div>
  );
}
