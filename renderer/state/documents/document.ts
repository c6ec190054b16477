import { type Collapsed, collapsedAfter, collapsedAtFirst } from '#core/drawing/collapsed';
import { unlessRefused } from '#core/errors';
import {
  fatalErrorsOf,
  firstLiveHole,
  type HoleRule,
  isDrawable,
  runnable,
  type TreeDocument,
} from '#core/language/checking/document';
import { isBorrowed } from '#core/language/edits/borrowed';
import { follower } from '#core/language/edits/node-tracking';
import { outlineOf } from '#core/language/edits/outline';
import { pathsIn, withWorldPath } from '#core/language/edits/paths';
import { type Change, difference, offsetAfter } from '#core/language/edits/text-edit';
import { varRenamedBetween } from '#core/language/edits/variables';
import { printProgram } from '#core/language/program/print';
import { type Program, withoutUnusedDeclarations } from '#core/language/program/program';
import { Problems, type SourceFile } from '#core/language/syntax/diagnostics';
import { readProject, xmlFileOf } from '#core/language/xml/project';
import { isXmlText } from '#core/language/xml/syntax';
import { parseTreeFile } from '#core/worlds/registry';

import { nextTurn } from '../../ui/time-slicing';
import { currentView } from '../graph-view';
import { played, playedVocabulary } from '../played';
import { nameOf, whyNoWorld } from '../worlds';
import { type History, NO_HISTORY } from './history';
import { onceCached, readUsed } from './used-files';

/** A tree's text and where it belongs. This much is stored of a tab, so that it comes back as it was. */
export interface TreeFile {
  readonly id: string;
  readonly name: string;
  /** The file that it saves to, if it has one yet. */
  readonly path: string | null;
  /** The bundled example that it began as. */
  readonly example: string | null;
  readonly text: string;
  /** The text as it was opened or last saved. */
  readonly cleanText: string;
  /** The file's revision when it held `cleanText`. */
  readonly revision: string | null;
}

/** A text, with whatever is known of where it is from. */
export type Source = Pick<TreeFile, 'name' | 'text'> & Partial<TreeFile>;

export function treeFileOf(source: Source): TreeFile {
  const { id = crypto.randomUUID(), path = null, example = null, revision = null } = source;
  return {
    id,
    name: source.name,
    text: source.text,
    cleanText: source.text,
    path,
    example,
    revision,
  };
}

export type BreakOn = 'start' | 'end' | 'halt';

/** A tab. The text is the document: all else follows from it, or says how it is being looked at. */
export interface OpenDocument extends TreeFile {
  readonly parsed: TreeDocument;
  /** What the graph shows: the last text that could be drawn, or the present one if none could. */
  readonly shown: TreeDocument;
  readonly history: History;
  /** The key of the selected node, in `shown`. */
  readonly selection: number | undefined;
  readonly selectedIn: 'graph' | 'text';
  /** By their keys in `shown`. */
  readonly collapsed: Collapsed;
  /** Likewise, each use of a subtree that has that open in place. */
  readonly inPlace: ReadonlySet<number>;
  /** The IDs of an XML file's trees that have tabs of their own, and the one that the graph shows, if not all. */
  readonly treeTabs: readonly string[];
  readonly treeTab: string | undefined;
  /** The key of each node that pauses a replay, with what it must do for that. */
  readonly breakpoints: ReadonlyMap<number, ReadonlySet<BreakOn>>;
  /** The names of the `var`s that pause a replay when they change. */
  readonly watchedVars: ReadonlySet<string>;
  readonly disk: 'same' | 'changed' | 'deleted';
}

export function parseAs(
  { path, example, name }: Pick<TreeFile, 'path' | 'example' | 'name'>,
  text: string,
  earlier?: TreeDocument,
): TreeDocument {
  return parseTreeFile({ file: path ?? example ?? name, text }, readUsed, earlier);
}

/** Parses what an edit makes of a document's text. */
export function parseEdited(document: OpenDocument, text: string): TreeDocument {
  return parseAs(
    document,
    text,
    document.parsed.syntax.balanced ? document.parsed : document.shown,
  );
}

/** Fetches the vocabulary and the other files that a text names, so that its next parse is whole. */
export async function readItsFiles(source: Source): Promise<void> {
  if (!isXmlText(source.text) && pathsIn(source.text).length === 0) return;
  await onceCached(() => playedVocabulary(parseAs(treeFileOf(source), source.text)));
}

/** A shorter text is read, checked and drawn within a frame or two. */
const LONG_TEXT = 20_000;

export const isLong = ({ text }: { readonly text: string }): boolean => text.length > LONG_TEXT;

/** Parses a file that is about to open. A long one takes several tasks, so that the window answers between them. */
export async function parsedInSteps(source: SourceFile): Promise<TreeDocument> {
  const pause = async (): Promise<void> => {
    if (isLong(source)) await nextTurn();
  };
  await pause();
  const xml = isXmlText(source.text) ? unlessRefused(() => xmlFileOf(source)) : undefined;
  await pause();
  if (xml) await onceCached(() => readProject(xml, readUsed, new Problems()));
  // Otherwise its first moment would show its nodes as unknown, and the files that it names as missing.
  const parsed = await onceCached(() => {
    const whole = parseTreeFile(source, readUsed);
    playedVocabulary(whole);
    return whole;
  });
  await pause();
  outlineOf(parsed);
  await pause();
  return parsed;
}

/** A text for the archive, which has no folder to start from and so names a user's world by its whole path. */
export function resolvedText(program: Program): string {
  return withWorldPath(printProgram(program), nameOf(program));
}

export function openedFrom(file: TreeFile, parsed = parseAs(file, file.text)): OpenDocument {
  return {
    ...file,
    parsed,
    shown: parsed,
    history: NO_HISTORY,
    selection: undefined,
    selectedIn: 'graph',
    collapsed: collapsedAtFirst(parsed, currentView()),
    inPlace: new Set(),
    treeTabs: [],
    treeTab: undefined,
    breakpoints: new Map(),
    watchedVars: new Set(),
    disk: 'same',
  };
}

export function isUnsaved(document: OpenDocument): boolean {
  return document.text !== document.cleanText || document.disk === 'deleted';
}

export function hasErrors(parsed: TreeDocument): boolean {
  return fatalErrorsOf(parsed).length > 0;
}

/** Why a command that needs a sound tree is blocked. */
export const MEND_FIRST = 'Mend the errors in the text first.';

export function whyUnsound({ parsed }: OpenDocument): string | undefined {
  return hasErrors(parsed) ? MEND_FIRST : undefined;
}

function watchedAfter(
  { shown, watchedVars }: OpenDocument,
  parsed: TreeDocument,
): ReadonlySet<string> {
  const renamed = watchedVars.size > 0 && varRenamedBetween(shown, parsed);
  if (!renamed) return watchedVars;
  // That of a SubTree has more words after its name.
  const follow = (name: string): string =>
    name.replace(/^\S+/, (word) => (word === renamed.from ? renamed.to : word));
  return new Set([...watchedVars].map(follow));
}

/** A tree's tab follows it to a new ID, and closes if it has gone. */
function treeTabsAfter(
  { shown, treeTabs, treeTab }: OpenDocument,
  { xml }: TreeDocument,
): Pick<OpenDocument, 'treeTabs' | 'treeTab'> {
  const [before, after] = [shown.xml?.trees, xml?.trees];
  const [newId, another] = [...(after?.keys() ?? [])].filter((id) => !before?.has(id));
  const follow = (id: string): string | undefined =>
    after?.has(id) ? id : another ? undefined : newId;
  return {
    treeTabs: [...new Set(treeTabs.flatMap((id) => follow(id) ?? []))],
    treeTab: treeTab && follow(treeTab),
  };
}

/** The document with a new parse. The selection and what is collapsed follow their nodes. */
export function withParse(
  document: OpenDocument,
  parsed: TreeDocument,
  change?: Change,
): OpenDocument {
  const { text } = parsed.source;
  const { shown } = document;
  if (!isDrawable(parsed) && isDrawable(shown)) return { ...document, text, parsed };

  const whole = difference(shown.source.text, text);
  const edits = change && shown === document.parsed ? change : [whole];
  const follow = follower(shown, parsed, edits);
  const followEach = <Value>(byKey: ReadonlyMap<number, Value>): Map<number, Value> => {
    const moved = new Map<number, Value>();
    for (const [key, value] of byKey) {
      const now = follow(key);
      if (now !== undefined) moved.set(now, value);
    }
    return moved;
  };
  // In the file's own text the selection keeps its place, as a cursor would.
  const reselect = (key: number): number | undefined =>
    isBorrowed({ key }) ? follow(key) : outlineOf(parsed).startingAt(offsetAfter(edits, key))?.key;
  return {
    ...document,
    text,
    parsed,
    shown: parsed,
    selection: document.selection === undefined ? undefined : reselect(document.selection),
    breakpoints: followEach(document.breakpoints),
    inPlace: new Set([...document.inPlace].flatMap((key) => follow(key) ?? [])),
    ...treeTabsAfter(document, parsed),
    watchedVars: watchedAfter(document, parsed),
    collapsed: isDrawable(shown)
      ? collapsedAfter(
          { document: shown, collapsed: document.collapsed },
          { document: parsed, collapsed: followEach(document.collapsed) },
          { start: whole.start, end: whole.start + whole.text.length },
          currentView(),
        )
      : collapsedAtFirst(parsed, currentView()),
  };
}

export interface Playable {
  readonly program: Program;
  /** The resolved text. It is the same whenever only comments or layout differ. */
  readonly text: string;
}

const known = new WeakMap<TreeDocument, Playable>();

export function whyUnplayable(parsed: TreeDocument): string | undefined {
  return whyNoWorld(parsed) ?? whyUnrunnable(parsed);
}

/** For what marks or cuts the nodes that were played. Those of XML are its import's, and not its own. */
export function whyUnsurveyable(parsed: TreeDocument): string | undefined {
  return (
    whyUnplayable(parsed) ?? (parsed.xml && 'This works on a tree file. Import the XML first.')
  );
}

/** Why not even the bench, which needs no world, can run it. */
export function whyUnrunnable(parsed: TreeDocument, rule?: HoleRule): string | undefined {
  if (hasErrors(parsed)) return MEND_FIRST;
  if (parsed.trees.length === 0) return 'This file holds no tree to run.';
  return firstLiveHole(parsed, rule) && 'Fill every empty slot first.';
}

export function playable(parsed: TreeDocument): Playable | undefined {
  // Only the import itself tells whether there can be one.
  const tree = played(parsed);
  if (!known.has(parsed) && !whyUnplayable(parsed)) {
    const program = withoutUnusedDeclarations(runnable(tree));
    known.set(parsed, { program, text: printProgram(program) });
  }
  return known.get(parsed);
}
