import { BookOpen, FileOutput, FilePlus, FolderOpen, Save, SaveAll, X } from 'lucide-react';

import { exportTree, TREE_FORMATS } from '#core/formats/exporting';
import type { ExportFormat } from '#core/formats/names';
import { isXml } from '#core/language/checking/document';
import { outlineOf } from '#core/language/edits/outline';
import type { TreeDocument } from '#core/language/checking/document';
import { nodeCount } from '#core/language/program/program';
import { withoutBt } from '#core/wording';
import type { World } from '#core/worlds/world';

import type { Command } from '../../commands/command';
import { performNatively } from '../../commands/keys';
import { chooseFilesToOpen } from '../../panes/pickers/FilePicker';
import { focusedText } from '../../panes/text/commands';
import { HISTORY_COMMANDS, onDocument } from '../../state/documents/commands';
import { isUnsaved, type OpenDocument, whyUnsound } from '../../state/documents/document';
import {
  activate,
  activeDocument,
  addDocument,
  goToSite,
  select,
  selectedSite,
  useDocuments,
} from '../../state/documents/store';
import { focusGraph, graphElement } from '../../state/focus';
import { runJob } from '../../state/jobs/run';
import { openEach, openTreeOrLog } from '../../state/monitor/logs';
import { usualWorld } from '../../state/worlds';
import { withProgress } from '../../ui/dialogs';
import { download } from '../../ui/download';
import { WORLD_VIEWS } from '../../worlds/registry';
import { showQuickOpen } from './QuickOpen';
import { closeDocument, save, saveAs } from './saving';

export const NEW_XML = `<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="MainTree">
  <BehaviorTree ID="MainTree">
    <Action ID="?"/>
  </BehaviorTree>
</root>
`;

function createDocument(extension: string, text: string): void {
  const taken = new Set(useDocuments.getState().documents.map(({ name }) => name));
  let name = `untitled.${extension}`;
  for (let number = 2; taken.has(name); number++) name = `untitled-${number}.${extension}`;
  const { id, parsed } = addDocument({ name, text });
  select(id, parsed.trees[0]?.start ?? 0, 'graph');
  focusGraph();
}

async function chooseAndOpen(): Promise<void> {
  await openEach(await chooseFilesToOpen('document'), openTreeOrLog);
}

const unsaved = (): OpenDocument[] => useDocuments.getState().documents.filter(isUnsaved);

function stepTabs(step: number): void {
  const { documents, activeId } = useDocuments.getState();
  const index = documents.findIndex(({ id }) => id === activeId);
  const next = documents.at((index + step) % documents.length);
  if (next) activate(next.id);
}

function createTree({ vocabulary: { implicit, world } }: World): void {
  createDocument('bt', implicit ? '?\n' : `(world ${world})\n\n?\n`);
}

/** A plain new tree is for the first world. These are for the others. */
export const NEW_TREE_COMMANDS: readonly Command[] = WORLD_VIEWS.filter(
  ({ world }) => !world.vocabulary.implicit,
).map(({ world }) => ({
  id: `file.new.${world.vocabulary.world}`,
  label: `New tree for ${world.title}`,
  icon: FilePlus,
  run: () => createTree(world),
}));

export const DOCUMENT_COMMANDS = {
  create: {
    id: 'file.new',
    label: 'New tree',
    icon: FilePlus,
    keys: ['Mod+N'],
    browserKeys: ['Alt+N'],
    run() {
      const beside = activeDocument();
      if (beside && isXml(beside.shown)) createDocument('xml', NEW_XML);
      else createTree(usualWorld());
    },
  },
  createXml: {
    id: 'file.new.btcpp',
    label: 'New BehaviorTree.CPP file',
    icon: FilePlus,
    run: () => createDocument('xml', NEW_XML),
  },
  open: { id: 'file.open', label: 'Open…', icon: FolderOpen, keys: ['Mod+O'], run: chooseAndOpen },
  quickOpen: {
    id: 'file.quickOpen',
    label: 'Recent files and examples…',
    icon: BookOpen,
    keys: ['Mod+P'],
    run: showQuickOpen,
  },
  save: {
    id: 'file.save',
    label: 'Save',
    icon: Save,
    keys: ['Mod+S'],
    ...onDocument(({ id }) => save(id)),
  },
  saveAs: {
    id: 'file.saveAs',
    label: 'Save as…',
    keys: ['Mod+Shift+S'],
    ...onDocument(({ id }) => saveAs(id)),
  },
  saveAll: {
    id: 'file.saveAll',
    label: 'Save all',
    icon: SaveAll,
    keys: ['Mod+Alt+S'],
    blocked: () => (unsaved().length > 0 ? undefined : 'No tab has changes to save.'),
    run: () => Promise.all(unsaved().map(({ id }) => save(id))),
  },
  close: {
    id: 'file.close',
    label: 'Close tab',
    icon: X,
    keys: ['Mod+W'],
    browserKeys: ['Alt+Q'],
    ...onDocument(({ id }) => closeDocument(id)),
  },
  nextTab: {
    id: 'tab.next',
    label: 'Next tab',
    keys: ['Alt+PageDown'],
    ...onDocument(() => stepTabs(1)),
  },
  previousTab: {
    id: 'tab.previous',
    label: 'Previous tab',
    keys: ['Alt+PageUp'],
    ...onDocument(() => stepTabs(-1)),
  },
  ...HISTORY_COMMANDS,
} satisfies Record<string, Command>;

/** The graph selects one subtree at a time, so its "all" is the tree or `define` that one is in. */
function selectRoot(open: OpenDocument): void {
  const { trees, defines } = outlineOf(open.shown);
  let root = selectedSite(open) ?? trees[0] ?? defines[0];
  while (root?.parent) root = root.parent;
  if (root) goToSite(open, root);
}

export const SELECT_ALL: Command = {
  id: 'edit.selectAll',
  label: 'Select all',
  keys: ['Mod+A'],
  textAction: 'selectAll',
  run() {
    const open = activeDocument();
    if (focusedText.selectAll) focusedText.selectAll();
    else if (open && document.activeElement === graphElement()) selectRoot(open);
    else performNatively('selectAll');
  },
};

/** A worker's code comes from the service, and a usual tree can be exported even while that is away. */
const EXPORTED_IN_PLACE = { nodes: 1000, characters: 50_000 };

async function exported(
  parsed: TreeDocument,
  format: ExportFormat,
  file: string,
): Promise<BlobPart | undefined> {
  const { source } = parsed;
  const { nodes, characters } = EXPORTED_IN_PLACE;
  if (source.text.length <= characters && nodeCount(parsed) <= nodes)
    return exportTree(parsed, format);
  const result = await withProgress(`Exporting ${file}`, (signal) =>
    runJob('export', { source, format }, { signal }),
  );
  return result?.content;
}

function exportingAs(format: ExportFormat): Command {
  const { title, extension, mediaType } = TREE_FORMATS[format];
  return {
    id: `file.export.${format}`,
    label: `Export as ${title}`,
    icon: FileOutput,
    ...onDocument(
      async ({ name, parsed }) => {
        const file = `${withoutBt(name)}.${extension}`;
        const content = await exported(parsed, format, file);
        if (content) download(file, new Blob([content], { type: mediaType }));
      },
      (document) => (format === 'btcpp' && document.parsed.xml ? undefined : whyUnsound(document)),
    ),
  };
}

/** SVG is not here, since the graph exports itself as it is shown. */
export const TREE_EXPORT_COMMANDS = (['json', 'btcpp', 'ts', 'cs', 'runtime', 'dot'] as const).map(
  exportingAs,
);
