import { InputError } from '#core/errors';
import { shortened, withoutBt } from '#core/wording';
import { stockBot } from '#core/worlds/arena/scenario/opponents';
import { parseTreeFile, worldOf } from '#core/worlds/registry';
import { LONGEST_PLAYER_NAME, type World } from '#core/worlds/world';

import { type Playable, playable, whyUnplayable } from '../testing/playable';
import { pickTrees } from './TreePicker';
import { withUsedFiles } from './used-files';

export interface NamedTree extends Playable {
  readonly name: string;
}

/** Asks for trees that can play in a world, and takes them as they are now. */
export async function pickPlayers(world: World, title: string): Promise<NamedTree[]> {
  const placeholder = 'Choose a tab, a file, a champion or an example';
  const picked = await pickTrees({ title, placeholder, world, isSnapshot: true });
  return Promise.all(
    picked.map(async ({ source: { name, text, path, example } }) => {
      const source = { file: path ?? example ?? name, text };
      const { value: parsed } = await withUsedFiles((read) => parseTreeFile(source, read));
      const tree = playable(parsed);
      if (!tree) throw new InputError(`${name} cannot play. ${whyUnplayable(parsed)}`);
      if (worldOf(parsed) !== world)
        throw new InputError(`${name} is for ${worldOf(parsed).title}, not ${world.title}.`);
      const bare = shortened(withoutBt(name), LONGEST_PLAYER_NAME);
      // Results are added up by name, so nizor.bt and a scenario's Nizor must have the same one.
      const stock = stockBot(bare);
      return { ...tree, name: stock?.tree === tree.text ? stock.name : bare };
    }),
  );
}
