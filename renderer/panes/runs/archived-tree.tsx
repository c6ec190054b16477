import { GitCompareArrows, PencilRuler, Play, Sprout, WandSparkles } from 'lucide-react';
import type { ReactNode } from 'react';

import { decimalValue } from '#core/language/syntax/syntax';
import type { Vocabulary } from '#core/language/vocabulary/vocabulary';

import { runCommand } from '../../commands/command';
import {
  type ArchivedTree,
  assertWorldIsThere,
  openArchivedTree,
} from '../../state/archived-trees';
import { navigate } from '../../state/navigation';
import { TEST_COMMANDS } from '../../state/tests';
import { Button } from '../../ui/Button';
import { attempt } from '../../ui/toasts';

async function replay(archived: ArchivedTree): Promise<void> {
  await openArchivedTree(archived);
  runCommand(TEST_COMMANDS.watch);
}

const sending =
  (to: 'simplify' | 'compare' | 'seed') =>
  (tree: ArchivedTree): void =>
    navigate({ to, tree });

const ACTIONS = [
  { label: 'Simplify', icon: WandSparkles, use: sending('simplify') },
  { label: 'Replay', icon: Play, use: replay },
  { label: 'Compare', icon: GitCompareArrows, use: sending('compare') },
  { label: 'Seed a run', icon: Sprout, use: sending('seed') },
];

interface TreeActionsProps {
  /** Undefined while it is being read. */
  readonly archived: ArchivedTree | undefined;
  /** Which buttons there is room to give words. */
  readonly labels: 'all' | 'first' | 'none';
}

/** All that can be done with an archived tree. */
export function TreeActions({ archived, labels }: TreeActionsProps): ReactNode {
  const blocked = archived ? undefined : 'The tree has not been read yet.';
  const using = (use: (archived: ArchivedTree) => unknown) => (): void =>
    attempt(() => archived && use(archived));
  return (
    <>
      <Button
        look={labels === 'none' ? 'icon' : 'primary'}
        icon={PencilRuler}
        label="Open in editor"
        blocked={blocked}
        onClick={using(openArchivedTree)}
      />
      {ACTIONS.map(({ label, icon, use }) => (
        <Button
          key={label}
          look={labels === 'all' ? 'plain' : 'icon'}
          icon={icon}
          label={label}
          blocked={blocked}
          onClick={using((tree) => assertWorldIsThere(tree).then(() => use(tree)))}
        />
      ))}
    </>
  );
}

const LONGEST_SHOWN = 20_000;
/** In characters: how much further in a wrapped line goes on, and the furthest that leaves it room. */
const HANG = { step: 4, most: 28 };

/** A tree to read but not edit, coloured by type. */
export function TreeText({
  text,
  vocabulary,
}: {
  readonly text: string;
  readonly vocabulary: Vocabulary;
}): ReactNode {
  const typeOf = (word: string): string | undefined => {
    if (word === 'true' || word === 'false') return 'condition';
    if (decimalValue(word) !== undefined) return 'number';
    return vocabulary.find(word)?.type ?? (/^[^\s();]/.test(word) ? 'other' : undefined);
  };
  return (
    <pre className="tree-text code" aria-label="Tree" tabIndex={0}>
      {[...text.slice(0, LONGEST_SHOWN).matchAll(/.*\n|.+/g)].map(({ 0: line, index: start }) => {
        const hang = Math.min(line.search(/[^ ]|$/) + HANG.step, HANG.most);
        return (
          <span key={start} style={{ paddingLeft: `${hang}ch`, textIndent: `${-hang}ch` }}>
            {[...line.matchAll(/;.*|[^\s();]+|[\s()]+/g)].map(({ 0: word, index }) => (
              <span key={index} data-type={typeOf(word)}>
                {word}
              </span>
            ))}
          </span>
        );
      })}
      {text.length > LONGEST_SHOWN && '…\nOpen it in the editor to see the rest.'}
    </pre>
  );
}
