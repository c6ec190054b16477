import { GitCompareArrows } from 'lucide-react';
import { create } from 'zustand';

import { whyNoRoundRobin } from '#core/analysis/round-robin';
import { InputError } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import { LIMITS } from '#core/limits';
import { namesApart, type World } from '#core/worlds/world';

import type { Command } from '../../commands/command';
import { service } from '../../connection/service';
import { pickTrees } from '../../panes/pickers/TreePicker';
import { askToOpen } from '../../state/consent';
import { onDocument } from '../../state/documents/commands';
import {
  hasErrors,
  type OpenDocument,
  parseAs,
  type Source,
  type TreeFile,
  treeFileOf,
} from '../../state/documents/document';
import { activate, addDocument, documentWithId, useDocuments } from '../../state/documents/store';
import { onUsedFileChange } from '../../state/documents/used-files';
import { showWorkspace } from '../../state/navigation';
import { played } from '../../state/played';
import { unplayable } from '../../state/tests';
import { nameOf, whyNoWorld, worldOf, worldOrUsual } from '../../state/worlds';
import { tell } from '../../ui/toasts';

export const MODES = [
  { mode: 'paired', label: 'Same seeds', hint: 'Each tree plays the scenario by itself' },
  { mode: 'roundRobin', label: 'Round robin', hint: 'Each tree plays against each other' },
] as const;

export const useMode = create<(typeof MODES)[number]['mode']>(() => 'paired');

/** A tree or a team in a comparison or a round robin. */
export interface Contender {
  readonly id: string;
  /** The tab that it follows or, if no tab has this id, what one would open with. */
  readonly file: TreeFile;
  readonly parsed: TreeDocument;
  /** Where it came from, in a few words. */
  readonly origin: string;
}

export const FOLLOWING = 'Open tab';

interface Rules {
  /** Such as "comparison". */
  readonly noun: string;
  readonly most: number;
  readonly whyRefused?: (world: World) => string | undefined;
}

/** A contender whose tab closes keeps its last text. */
function followed(contender: Contender): Contender {
  const { file, parsed, origin } = contender;
  const tab =
    documentWithId(file.id) ??
    useDocuments.getState().documents.find(({ path }) => path !== null && path === file.path);
  if (!tab) {
    if (origin !== FOLLOWING) return contender;
    return { ...contender, origin: file.path ? 'File' : 'Closed tab' };
  }
  if (tab.parsed === parsed && tab.name === file.name && origin === FOLLOWING) return contender;
  return { ...contender, file: treeFileOf(tab), parsed: tab.parsed, origin: FOLLOWING };
}

/** A list of trees of one world, which follow their tabs and files. */
export class ContenderList {
  readonly store = create<readonly Contender[]>(() => []);

  constructor(private readonly rules: Rules) {
    useDocuments.subscribe(() => this.change((contenders) => contenders.map(followed)));
    onUsedFileChange(() =>
      this.change((contenders) =>
        contenders.map((each) =>
          each.origin !== FOLLOWING && hasErrors(each.parsed)
            ? { ...each, parsed: parseAs(each.file, each.file.text) }
            : each,
        ),
      ),
    );
  }

  private change(next: (contenders: readonly Contender[]) => readonly Contender[]): void {
    const before = this.store.getState();
    const after = next(before);
    if (after.length !== before.length || after.some((each, place) => each !== before[place]))
      this.store.setState(after, true);
  }

  readonly whyFull = (): string | undefined => {
    const { noun, most } = this.rules;
    return this.store.getState().length < most
      ? undefined
      : `A ${noun} holds at most ${most} trees. Remove one first.`;
  };

  /** It returns whether the tree was new here. */
  readonly add = (source: Source, origin: string): boolean => {
    const file = treeFileOf(source);
    const contenders = this.store.getState();
    const isThere = contenders.some(
      ({ file: { id, path, name, text } }) =>
        id === file.id ||
        (path === file.path && (path !== null || (name === file.name && text === file.text))),
    );
    if (isThere) return false;
    const parsed = parseAs(file, file.text);
    // Of long XML, only its import tells whether it can be played.
    played(parsed);
    const refusal =
      this.whyFull() ?? whyNoWorld(parsed) ?? this.rules.whyRefused?.(worldOf(parsed));
    if (refusal) throw new InputError(refusal);
    const world = worldOrUsual(contenders[0]?.parsed ?? parsed);
    if (nameOf(parsed) !== world.name) {
      const [its, theirs] = namesApart(worldOf(parsed), world);
      throw new InputError(`${file.name} is for ${its}, and the others are for ${theirs}.`);
    }
    this.change(() => [...contenders, followed({ id: crypto.randomUUID(), file, parsed, origin })]);
    return true;
  };

  readonly showPicker = async (): Promise<void> => {
    const contenders = this.store.getState();
    const [first] = contenders;
    const picked = await pickTrees({
      title: 'Add a tree to compare',
      placeholder: 'Compare with a tab, a file, a champion or an example',
      world: first && worldOrUsual(first.parsed),
      without: contenders.map(({ file }) => file.id),
    });
    for (const { source, origin } of picked) {
      if (!this.add(source, origin)) tell(`${source.name} is already in the ${this.rules.noun}.`);
    }
    if (picked.length > 0) await this.openWorld();
  };

  /** For when the user has asked that they play. */
  readonly openWorld = async (): Promise<void> => {
    const [first] = this.store.getState();
    if (first) await askToOpen(first.parsed);
  };

  readonly remove = (id: string): void => {
    this.change((contenders) => contenders.filter((contender) => contender.id !== id));
  };

  readonly putFirst = (first: Contender): void => {
    this.change((contenders) => [first, ...contenders.filter(({ id }) => id !== first.id)]);
  };

  /** Goes to its tab, opening one if need be. From then on it follows that tab's edits. */
  readonly openInDesign = ({ id, file }: Contender): OpenDocument => {
    const { documents } = useDocuments.getState();
    const isFree = (tab: OpenDocument): boolean =>
      !this.store.getState().some((other) => other.file.id === tab.id);
    const tab =
      documentWithId(file.id) ??
      documents.find(
        (open) =>
          open.name === file.name &&
          open.text === file.text &&
          !open.path &&
          !file.path &&
          isFree(open),
      ) ??
      addDocument(file);
    this.change((contenders) =>
      contenders.map((each) => (each.id === id ? followed({ ...each, file: tab }) : each)),
    );
    activate(tab.id);
    return tab;
  };

  /** Takes in what files without a tab now hold. One that has gone stays as it last was. */
  readonly rereadFiles = async (): Promise<void> => {
    const reread = async ({ id, file: { path } }: Contender): Promise<void> => {
      const onDisk =
        path && (await service.documents.read({ path, kind: 'tree' }).catch(() => null));
      this.change((contenders) =>
        contenders.map((each) => {
          if (each.id !== id || each.origin === FOLLOWING || !path) return each;
          if (!onDisk) return { ...each, origin: 'File, no longer readable' };
          if (onDisk.text === each.file.text && each.origin === 'File') return each;
          const file = treeFileOf(onDisk);
          return { id, file, parsed: parseAs(file, file.text), origin: 'File' };
        }),
      );
    };
    await Promise.all(
      this.store
        .getState()
        .filter(({ origin }) => origin !== FOLLOWING)
        .map(reread),
    );
  };
}

/** The first is the one that the others are measured against. */
export const CONTENDERS = new ContenderList({ noun: 'comparison', most: LIMITS.contenders });

export const ENTRANTS = new ContenderList({
  noun: 'round robin',
  most: LIMITS.entrants,
  whyRefused: whyNoRoundRobin,
});

export const useContenders = CONTENDERS.store;

/** Shows the comparison, with this among its contenders. It returns whether it was new there. */
export function addContender(source: Source, origin: string): boolean {
  useMode.setState('paired', true);
  showWorkspace('compare');
  return CONTENDERS.add(source, origin);
}

export const COMPARE_COMMANDS = {
  compareWith: {
    id: 'run.compare',
    label: 'Compare with…',
    icon: GitCompareArrows,
    ...onDocument(async ({ id, parsed }) => {
      const document = (await askToOpen(parsed)) && documentWithId(id);
      if (!document) return;
      addContender(document, FOLLOWING);
      if (!CONTENDERS.whyFull()) await CONTENDERS.showPicker();
    }, unplayable),
  },
} satisfies Record<string, Command>;
