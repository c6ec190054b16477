import {
  Braces,
  FilePen,
  LocateFixed,
  Minimize2,
  SlidersHorizontal,
  SquareArrowOutUpRight,
  TextCursorInput,
  Variable,
} from 'lucide-react';

import { treeWithId } from '#core/drawing/subtrees';
import { required } from '#core/errors';
import type { SourceDeclaration } from '#core/language/checking/document';
import { renameArgument } from '#core/language/edits/arguments';
import { counterpartsIn, everyDefine, isBorrowed } from '#core/language/edits/borrowed';
import { addVar, declarationNamed, override, rename } from '#core/language/edits/declarations';
import { extract, inline } from '#core/language/edits/gestures';
import type { Site } from '#core/language/edits/outline';
import { boundsAround, numberAt, toParam } from '#core/language/edits/params';
import { fill } from '#core/language/edits/slots';
import { stackTop, withDecorators } from '#core/language/edits/stacks';
import { UNTYPED } from '#core/language/vocabulary/vocabulary';
import { renameInProject, type Subject } from '#core/language/xml/edits/rename';
import { subjectAt } from '#core/language/xml/edits/subjects';

import type { Command } from '../../../commands/command';
import { onDocument } from '../../../state/documents/commands';
import type { OpenDocument } from '../../../state/documents/document';
import { openUsed } from '../../../state/documents/files';
import { performInProject } from '../../../state/documents/project';
import {
  activeDocument,
  goToSite,
  graphBlocked,
  perform,
  selectedSite,
  siteBlocked,
} from '../../../state/documents/store';
import { focusGraph, focusText } from '../../../state/focus';
import { showTextForm } from '../../../ui/dialogs';
import { notInXml, onAnySelection, onOurSelection, onSelection } from './selection';
import { showVarForm } from './var-form';

/** The name that a node mentions, or that it is the whole body of. */
function nameAt(site: Site): string | undefined {
  if (site.node.kind === 'reference') return site.node.name;
  return stackTop(site).parent ? undefined : site.within?.name;
}

/** The `define` whose argument a node is. */
function ownerOf({ node, within }: Site): SourceDeclaration | undefined {
  return node.kind === 'reference' && node.to === 'argument' ? within : undefined;
}

const NOUNS = { tree: 'tree', node: 'node type', port: 'port', key: 'key' } as const;

export function askToRenameInProject(document: OpenDocument, subject: Subject): Promise<void> {
  const files = document.parsed.xml?.files.length ?? 1;
  return showTextForm({
    title: `Rename the ${NOUNS[subject.kind]} ${subject.name}`,
    detail: `It changes in every tree and model of ${files > 1 ? `the project's ${files} files` : 'this file'}.`,
    fields: { Name: subject.name },
    confirm: 'Rename',
    onSubmit: (typed) =>
      performInProject(document, (project) => renameInProject(project, subject, typed('Name'))),
  });
}

/** With an `owner`, the name is that of one of its arguments. */
export function askToRename(
  document: OpenDocument,
  name: string,
  owner?: SourceDeclaration,
): Promise<void> {
  if (document.parsed.xml) return askToRenameInProject(document, { kind: 'tree', name });
  return showTextForm({
    title: `Rename ${name}`,
    fields: { Name: name },
    confirm: 'Rename',
    onSubmit: (typed) =>
      perform(document, (parsed) =>
        owner
          ? renameArgument(parsed, owner, name, typed('Name'))
          : rename(parsed, name, typed('Name')),
      ),
  });
}

/** What the graph does not show is found in the text, of this file or of a used one. */
export async function goToDeclaration(document: OpenDocument, name: string): Promise<void> {
  const declaration = declarationNamed(document.shown, name);
  const body = everyDefine(document.shown).find(({ within }) => within === declaration);
  if (body) {
    goToSite(document, body);
    focusGraph();
  } else if (declaration) {
    if (declaration.source !== document.shown.source) await openUsed(declaration.source.file);
    focusText(declaration.nameSpan.start);
  }
}

function askForParam(document: OpenDocument, site: Site): Promise<void> {
  const { least, greatest } = boundsAround(document.shown, site);
  return showTextForm({
    title: `Turn ${numberAt(document.shown, site)} into a param`,
    fields: { Name: '', Least: least, Greatest: greatest },
    confirm: 'Make param',
    onSubmit(typed) {
      const bounds = { least: typed('Least'), greatest: typed('Greatest') };
      perform(document, (parsed) => toParam(parsed, site, typed('Name'), bounds));
    },
  });
}

/** If a `Set` is waiting for a var, the new one goes in it. */
export function askForVar(document: OpenDocument, site = selectedSite(document)): Promise<void> {
  const waiting =
    site?.slot.written === 'var' && site.node.kind === 'hole' && !isBorrowed(site)
      ? site
      : undefined;
  const wanted = waiting?.slot.type ?? UNTYPED;
  return showVarForm(document.shown.vocabulary, wanted === UNTYPED ? 'number' : wanted, (form) =>
    perform(document, (parsed) => [
      ...addVar(parsed, form.name, form.type, form.first),
      ...(waiting ? fill(parsed, { kind: 'site', site: waiting }, { snippet: form.name }) : []),
    ]),
  );
}

const needsName = (site: Site): string | undefined =>
  nameAt(site) ? undefined : 'Select a define, a param or a var.';

export const NAME_COMMANDS = {
  extract: {
    id: 'node.extract',
    label: 'Extract to a define or subtree…',
    icon: Braces,
    keys: ['Alt+Shift+E'],
    ...onSelection(
      (document, site) =>
        showTextForm({
          title: `Extract to a ${document.parsed.xml ? 'subtree' : 'define'}`,
          fields: { Name: '' },
          confirm: 'Extract',
          onSubmit: (typed) =>
            perform(document, (parsed) => extract(parsed, withDecorators(site), typed('Name'))),
        }),
      ({ node, slot }) => (node.kind === 'hole' || slot.written ? 'Select a subtree.' : undefined),
    ),
  },
  inline: {
    id: 'node.inline',
    label: 'Inline',
    icon: Minimize2,
    keys: ['Alt+I'],
    ...onSelection(
      (document, site) => perform(document, (parsed) => inline(parsed, site)),
      ({ node }) =>
        node.kind === 'reference' && (node.to === 'define' || node.to === 'param')
          ? undefined
          : 'Select a use of a define or a param.',
    ),
  },
  rename: {
    id: 'node.rename',
    label: 'Rename…',
    icon: TextCursorInput,
    keys: ['F2'],
    ...onAnySelection(
      (document, site) =>
        document.parsed.xml
          ? askToRenameInProject(document, required(subjectAt(document.parsed, site)))
          : askToRename(document, nameAt(site) ?? '', ownerOf(site)),
      (site, document) => {
        if (!document.parsed.xml) return siteBlocked(document, site) ?? needsName(site);
        return subjectAt(document.parsed, site)
          ? undefined
          : 'Select a tree, a node of your own, a port or a key.';
      },
    ),
  },
  definition: {
    id: 'node.definition',
    label: 'Go to its declaration',
    icon: LocateFixed,
    keys: ['F12'],
    ...onAnySelection(
      (document, site) => goToDeclaration(document, ownerOf(site)?.name ?? nameAt(site) ?? ''),
      ({ node }) =>
        node.kind === 'reference' ? undefined : 'Select a use of a define, a param or a var.',
    ),
  },
  toParam: {
    id: 'node.toParam',
    label: 'Turn into a param…',
    icon: SlidersHorizontal,
    keys: ['Alt+P'],
    ...onOurSelection(askForParam, ({ node, slot }) =>
      node.kind === 'literal' && node.type === 'number' && !slot.written
        ? undefined
        : 'Select a written number.',
    ),
  },
  addVar: {
    id: 'node.addVar',
    label: 'Add a var…',
    icon: Variable,
    keys: ['Alt+Shift+V'],
    ...onDocument(
      (document) => askForVar(document),
      (document) => graphBlocked(document) ?? notInXml(document),
    ),
  },
} satisfies Record<string, Command>;

export async function openDefinition(site: Site): Promise<void> {
  await openUsed(required(site.within).source.file);
  const opened = required(activeDocument());
  // Its tab may have been edited since the file was read, so the offset would not do.
  // In an XML file that is opened by itself, the tree may be one that nothing calls.
  const there = counterpartsIn(opened.shown)(site) ?? treeWithId(opened.shown, site.within?.name);
  if (there) goToSite(opened, there);
  focusGraph();
}

export function overrideHere(document: OpenDocument, { within }: Site): void {
  perform(document, (parsed) => override(parsed, required(within).name));
}

const needsBorrowed = (site: Site): string | undefined =>
  isBorrowed(site) ? undefined : 'Select a node of a define that comes from a used file.';

export const BORROWED_COMMANDS = {
  open: {
    id: 'node.openDefinition',
    label: 'Open at definition',
    icon: SquareArrowOutUpRight,
    keys: ['Alt+F12'],
    ...onAnySelection((_, site) => openDefinition(site), needsBorrowed),
  },
  override: {
    id: 'node.override',
    label: 'Override here',
    icon: FilePen,
    keys: ['Alt+Shift+O'],
    ...onAnySelection(overrideHere, (site, document) => notInXml(document) ?? needsBorrowed(site)),
  },
} satisfies Record<string, Command>;
