import { BookOpen, FileText } from 'lucide-react';

import { readVocabulary } from '#core/language/checking/vocabulary-file';
import { pathsIn } from '#core/language/edits/paths';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { baseName } from '#core/wording';

import { blurbOf, EXAMPLES, exampleTreesOf, exampleUsedBy } from '../../state/documents/examples';
import { openExample } from '../../state/documents/files';
import { openTreeOrLog } from '../../state/monitor/logs';
import { usePreferences } from '../../state/preferences';
import { builtInWorlds } from '../../state/worlds';
import { showDialog } from '../../ui/dialogs';
import { described, QuickPick, type QuickPickItem } from '../../ui/QuickPick';

const TREES = EXAMPLES.filter(({ file }) => file.endsWith('.bt'));

function hasSimulator({ file, text }: SourceFile): boolean {
  return pathsIn(text).some(({ form, path }) => {
    const source = form === 'world' && exampleUsedBy(file, path);
    return source && readVocabulary(source, path).declaration?.simulator;
  });
}

function exampleGroups(): Record<string, SourceFile[]> {
  const apart: Record<string, SourceFile[]> = {
    ...Object.fromEntries(
      builtInWorlds()
        .slice(1)
        .map((world) => [world.title, exampleTreesOf(world)]),
    ),
    'With a simulator of their own': TREES.filter(hasSimulator),
    'From the thesis': TREES.filter(({ file }) => file.includes('/thesis/')),
  };
  const taken = new Set(Object.values(apart).flat());
  return { Examples: TREES.filter((tree) => !taken.has(tree)), ...apart };
}

function exampleItem({ file, text }: SourceFile): QuickPickItem<() => unknown> {
  const content = described(BookOpen, baseName(file), blurbOf(text));
  return { key: file, words: file, content, value: () => openExample(file) };
}

/** Lists recent files and the examples, each by the first line of its comment. */
export async function showQuickOpen(): Promise<void> {
  const { recentFiles } = usePreferences.getState();
  const recent = recentFiles.map((path) => ({
    key: path,
    words: path,
    content: described(FileText, baseName(path), path),
    value: () => openTreeOrLog(path),
  }));
  const examples = Object.entries(exampleGroups()).map(
    ([heading, trees]) => [heading, trees.map(exampleItem)] as const,
  );
  const open = await showDialog<() => unknown>((answer) => (
    <QuickPick<() => unknown>
      title="Recent files and examples"
      placeholder="Search recent files and examples"
      groups={{ Recent: recent, ...Object.fromEntries(examples) }}
      onPick={answer}
    />
  ));
  await open?.();
}
