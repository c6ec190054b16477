import { join } from 'node:path';

import { InputError } from '#core/errors';
import { didYouMean, listed, shortened } from '#core/wording';

import { WORLD_KINDS, WorldCreator } from '../../worlds/starting/create';
import { files } from '../io/inputs';
import { printLine } from '../io/output';

/** As a shell would need it. */
const quoted = (path: string): string => (/^[\w./\\:-]+$/.test(path) ? path : `"${path}"`);

export async function createWorld(
  typed: string,
  words: readonly string[],
  python?: string,
): Promise<void> {
  const kind = WORLD_KINDS.find((each) => each === typed.toLowerCase());
  if (!kind) {
    const advice = didYouMean(typed, WORLD_KINDS) ?? `Choose ${listed(WORLD_KINDS, 'or')}.`;
    throw new InputError(`Unknown kind of world "${shortened(typed)}". ${advice}`);
  }
  const [folder, id] = words.toReversed();
  if (!folder || words.length !== (kind === 'gym' ? 2 : 1))
    throw new InputError(
      `Write "espalier new ${kind} ${kind === 'gym' ? 'ID FOLDER' : 'FOLDER'}".`,
    );
  if (kind === 'module' && python !== undefined)
    throw new InputError('--python is for a python or a gym world.');
  await new WorldCreator(files).create({ kind, folder, id, python });
  const path = (name: string): string => quoted(join(folder, name));
  printLine(`Wrote a world in ${folder}. Let its simulator run, test its tree, and evolve a better one:

  espalier trust ${quoted(folder)}
  espalier eval ${path('tree.bt')}
  espalier evolve --world ${path('world.json')} --out ${path('evolved.bt')}`);
}
