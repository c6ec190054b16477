import { useQuery } from '@tanstack/react-query';
import {
  BookOpen,
  FileText,
  FolderOpen,
  type LucideIcon,
  PencilRuler,
  Star,
  Trophy,
} from 'lucide-react';
import type { ReactNode } from 'react';

import { InputError } from '#core/errors';
import { baseName, shortened, withoutBt } from '#core/wording';
import { stockBot } from '#core/worlds/arena/scenario/opponents';
import { parseTreeFile } from '#core/worlds/registry';
import { LONGEST_PLAYER_NAME, type World } from '#core/worlds/world';

import { service } from '../../connection/service';
import { archivedName } from '../../state/archived-trees';
import {
  type Playable,
  playable,
  readItsFiles,
  type Source,
  whyUnplayable,
} from '../../state/documents/document';
import { blurbOf, EXAMPLES, worldOfExample } from '../../state/documents/examples';
import { useDocuments } from '../../state/documents/store';
import { withUsedFiles } from '../../state/documents/used-files';
import { usePreferences } from '../../state/preferences';
import { type RunListing, useRuns } from '../../state/runs';
import { assertIsFor, nameOf, type WorldKey } from '../../state/worlds';
import { showDialog } from '../../ui/dialogs';
import { described, QuickPick } from '../../ui/QuickPick';
import { chooseFilesToOpen } from './FilePicker';

interface Request {
  readonly title: string;
  readonly placeholder: string;
  /** The ids of tabs not to offer. */
  readonly without?: readonly string[];
  /** Tabs, archived trees and examples for any other world are not offered. */
  readonly world?: World;
  /** Whether a tab is taken as it is now, and not followed as it is edited. */
  readonly isSnapshot?: boolean;
}

interface PickedTree {
  /** That of an open tab has the tab's id. */
  readonly source: Source;
  /** Where it came from, in a few words. */
  readonly origin: string;
}

interface Choice {
  readonly key: string;
  readonly icon: LucideIcon;
  readonly name: string;
  readonly note?: string;
  readonly read: () => PickedTree[] | Promise<PickedTree[]>;
}

/** An example of a user's own world plays only once its tab has been copied to the disk. */
const OWN_WORLD = /^\(world "/m;

/** Asks for trees from the open tabs, files, the archive or the examples. Cancelling gives none. */
export async function pickTrees(request: Request): Promise<PickedTree[]> {
  const choice = await showDialog<Choice>((answer) => <TreePicker {...request} answer={answer} />);
  const picked = (await choice?.read()) ?? [];
  await Promise.all(picked.map(({ source }) => readItsFiles(source)));
  return picked;
}

function readFiles(paths: readonly string[]): Promise<PickedTree[]> {
  return Promise.all(
    paths.map(async (path) => ({
      source: await service.documents.read({ path, kind: 'tree' }),
      origin: 'File',
    })),
  );
}

async function readChampion({ id, name }: RunListing): Promise<PickedTree[]> {
  const { champion } = await service.runs.get({ id });
  if (!champion) throw new InputError(`${name} has no champion.`);
  return [{ source: { name: archivedName(id), text: champion.text }, origin: name }];
}

async function readStar(id: number): Promise<PickedTree[]> {
  const star = await service.browsing.library.get({ id });
  const name = archivedName(star.run, star.isChampion ? undefined : star);
  return [{ source: { name, text: star.text }, origin: star.name }];
}

function useChoices({ without = [], world, isSnapshot }: Request): Record<string, Choice[]> {
  const { documents } = useDocuments();
  const { recentFiles } = usePreferences();
  const runs = useRuns().data ?? [];
  const { data: stars = [] } = useQuery({
    queryKey: ['stars to pick'],
    queryFn: () => service.browsing.library.list(),
    gcTime: 0,
  });
  const suits = (key: WorldKey): boolean => !world || nameOf(key) === world.name;
  return {
    'Open tabs': documents
      .filter(({ id, parsed }) => !without.includes(id) && suits(parsed))
      .map((tab) => ({
        key: tab.id,
        icon: PencilRuler,
        name: tab.name,
        note: isSnapshot ? 'As it is now' : 'Follows your edits',
        read: () => [{ source: tab, origin: 'Open tab' }],
      })),
    Files: [
      {
        key: 'choose',
        icon: FolderOpen,
        name: 'Choose a file…',
        read: async () => readFiles(await chooseFilesToOpen('tree')),
      },
      ...recentFiles
        .filter((path) => !documents.some((tab) => tab.path === path))
        .map((path) => ({
          key: path,
          icon: FileText,
          name: baseName(path),
          note: path,
          read: () => readFiles([path]),
        })),
    ],
    Library: stars
      .filter((star) => suits(star.world))
      .map(({ individual, name, runName }) => ({
        key: `star ${individual}`,
        icon: Star,
        name,
        note: runName,
        read: () => readStar(individual),
      })),
    Champions: runs
      .filter((run) => run.championAfter !== null && suits(run.world))
      .map((run) => ({
        key: `run ${run.id}`,
        icon: Trophy,
        name: run.name,
        note: `Champion of run ${run.id}`,
        read: () => readChampion(run),
      })),
    Examples: EXAMPLES.filter(
      ({ file, text }) =>
        file.endsWith('.bt') && !OWN_WORLD.test(text) && suits(worldOfExample(file)),
    ).map(({ file, text }) => ({
      key: file,
      icon: BookOpen,
      name: baseName(file),
      note: blurbOf(text),
      read: () => [{ source: { name: baseName(file), text, example: file }, origin: 'Example' }],
    })),
  };
}

function TreePicker(props: Request & { readonly answer: (choice: Choice) => void }): ReactNode {
  const { title, placeholder, answer } = props;
  const groups = Object.entries(useChoices(props)).map(([heading, choices]) => {
    const items = choices.map((choice) => ({
      key: choice.key,
      words: `${choice.name} ${heading}`,
      content: described(choice.icon, choice.name, choice.note),
      value: choice,
    }));
    return [heading, items] as const;
  });
  return (
    <QuickPick
      title={title}
      placeholder={placeholder}
      groups={Object.fromEntries(groups)}
      onPick={answer}
    />
  );
}

interface NamedTree extends Playable {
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
      assertIsFor(world, name, parsed);
      const bare = shortened(withoutBt(name), LONGEST_PLAYER_NAME);
      // Results are added up by name, so nizor.bt and a scenario's Nizor must have the same one.
      const stock = stockBot(bare);
      return { ...tree, name: stock?.tree === tree.text ? stock.name : bare };
    }),
  );
}
