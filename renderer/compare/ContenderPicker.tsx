import { Command as Finder } from 'cmdk';
import { BookOpen, FileText, FolderOpen, type LucideIcon, PencilRuler, Trophy } from 'lucide-react';
import type { ReactNode } from 'react';

import { InputError } from '#core/errors';

import { matchWords } from '../commands/CommandPalette';
import { service } from '../connection/service';
import { baseName, EXAMPLES } from '../documents/examples';
import { chooseFilesToOpen } from '../documents/FilePicker';
import { useDocuments } from '../documents/store';
import { type RunListing, useRuns } from '../runs/queries';
import { usePreferences } from '../shell/preferences';
import { DialogFrame, showDialog } from '../ui/dialogs';
import { addFile, addTab, archivedSource, offerContender, useContenders } from './contenders';

const TITLE = 'Add a tree to compare';

interface Choice {
  readonly key: string;
  readonly icon: LucideIcon;
  readonly name: string;
  readonly note?: string;
  readonly add: () => unknown;
}

export async function showContenderPicker(): Promise<void> {
  const choice = await showDialog<Choice>((answer) => <ContenderPicker answer={answer} />);
  await choice?.add();
}

async function addChosenFiles(): Promise<void> {
  // oxlint-disable-next-line no-await-in-loop -- they take their letters in this order
  for (const path of await chooseFilesToOpen('tree')) await addFile(path);
}

async function addChampion({ id, name }: RunListing): Promise<void> {
  const { champion } = await service.runs.get({ id });
  if (!champion) throw new InputError(`${name} has no champion.`);
  offerContender(archivedSource(id, 'champion', champion.text), name);
}

function useChoices(): Record<string, Choice[]> {
  const { documents } = useDocuments();
  const { recentFiles } = usePreferences();
  const contenders = useContenders();
  const runs = useRuns().data ?? [];
  return {
    'Open tabs': documents
      .filter(({ id }) => !contenders.some(({ draft }) => draft.id === id))
      .map((tab) => ({
        key: tab.id,
        icon: PencilRuler,
        name: tab.name,
        note: 'Follows your edits',
        add: () => addTab(tab),
      })),
    Files: [
      { key: 'choose', icon: FolderOpen, name: 'Choose a file…', add: addChosenFiles },
      ...recentFiles
        .filter((path) => !documents.some((tab) => tab.path === path))
        .map((path) => ({
          key: path,
          icon: FileText,
          name: baseName(path),
          note: path,
          add: () => addFile(path),
        })),
    ],
    Champions: runs
      .filter(({ status }) => status === 'finished')
      .map((run) => ({
        key: `run ${run.id}`,
        icon: Trophy,
        name: run.name,
        note: `Champion of run ${run.id}`,
        add: () => addChampion(run),
      })),
    Examples: EXAMPLES.filter(({ file }) => file.endsWith('.bt')).map(({ file, text }) => ({
      key: file,
      icon: BookOpen,
      name: baseName(file),
      note: /^;+\s*(.*)/.exec(text)?.[1],
      add: () => offerContender({ name: baseName(file), text, example: file }, 'Example'),
    })),
  };
}

function ContenderPicker({ answer }: { readonly answer: (choice: Choice) => void }): ReactNode {
  const groups = Object.entries(useChoices()).filter(([, choices]) => choices.length > 0);
  return (
    <DialogFrame title={TITLE} shape="wide bare">
      <Finder
        className="finder"
        label={TITLE}
        filter={(_key, typed, words = []) => matchWords(words.join(' '), typed)}
        loop
      >
        <Finder.Input placeholder="Compare with a tab, a file, a champion or an example" />
        <Finder.List>
          <Finder.Empty>Nothing has that name.</Finder.Empty>
          {groups.map(([heading, choices]) => (
            <Finder.Group key={heading} heading={heading}>
              {choices.map((choice) => (
                <Finder.Item
                  key={choice.key}
                  className="menu-item"
                  value={choice.key}
                  keywords={[choice.name, heading]}
                  onSelect={() => answer(choice)}
                >
                  <choice.icon className="soft" />
                  <span className="ellipsis">{choice.name}</span>
                  <span className="grow faint ellipsis">{choice.note}</span>
                </Finder.Item>
              ))}
            </Finder.Group>
          ))}
        </Finder.List>
      </Finder>
    </DialogFrame>
  );
}
