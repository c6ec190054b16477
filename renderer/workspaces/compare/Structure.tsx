import { ArrowLeftRight, CircleAlert } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';

import { contenderLetter } from '#core/analysis/paired';
import { required } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';

import { DiffBadges, DiffList } from '../../panes/diff/DiffList';
import { hasErrors } from '../../state/documents/document';
import type { TreeDiff } from '../../state/jobs/jobs';
import { useJob } from '../../state/jobs/run';
import { IconButton } from '../../ui/Button';
import { Checkbox, Select } from '../../ui/Field';
import { Empty, Working } from '../../ui/notices';
import type { Standing } from './scoring';
import { useView } from './view';

function useDiff(
  before: TreeDocument,
  after: TreeDocument,
  expanded: boolean,
  folded: boolean,
): { diff?: TreeDiff; error?: string } {
  const request = useMemo(() => {
    if (hasErrors(before) || hasErrors(after)) return undefined;
    const declarations = expanded ? ('vars' as const) : ('all' as const);
    return { before: before.source, after: after.source, declarations, folded };
  }, [before, after, expanded, folded]);
  const { result, earlier, error } = useJob('diff', request);
  return { diff: result ?? earlier, error };
}

export function Structure({ standings }: { readonly standings: readonly Standing[] }): ReactNode {
  const chosen = useView();
  const withId = (id?: string): Standing | undefined =>
    standings.find(({ contender }) => contender.id === id);
  const from = withId(chosen.from) ?? required(standings[0]);
  const to = withId(chosen.to) ?? required(standings.find((standing) => standing !== from));
  const [before, after] = [from.contender.parsed, to.contender.parsed];
  const broken = [from, to].find(({ contender }) => hasErrors(contender.parsed));
  const [expandChoice, setExpanded] = useState<boolean>();
  // An evolved tree has its names written out, so it resembles its seed only when that is too.
  const expanded = expandChoice ?? before.declarations.length > 0 !== after.declarations.length > 0;
  const [folded, setFolded] = useState(true);
  const [selected, setSelected] = useState<number>();

  const { diff, error } = useDiff(before, after, expanded, folded);

  const choice = (label: string, side: 'from' | 'to', { contender }: Standing): ReactNode => (
    <Select
      label={label}
      inline
      options={standings.map(({ contender: { id, file }, place }) => [
        id,
        `${contenderLetter(place)}: ${file.name}`,
      ])}
      value={contender.id}
      onChange={(id) =>
        useView.setState({ from: from.contender.id, to: to.contender.id, [side]: id })
      }
    />
  );
  return (
    <section className="pane structure" aria-label="Structural diff">
      <header className="pane-header">
        {choice('From', 'from', from)}
        <IconButton
          icon={ArrowLeftRight}
          label="Swap"
          onClick={() => useView.setState({ from: to.contender.id, to: from.contender.id })}
        />
        {choice('To', 'to', to)}
        <output className="row grow figure" aria-label="Nodes">
          {diff && <DiffBadges counts={diff.counts} />}
        </output>
        <Checkbox className="row check" checked={expanded} onChange={setExpanded}>
          Write names out
        </Checkbox>
        <Checkbox className="row check" checked={folded} onChange={setFolded}>
          Fold what is the same
        </Checkbox>
      </header>
      {broken ? (
        <Empty
          icon={CircleAlert}
          title={`${broken.contender.file.name} has errors`}
          advice="Open it in Design and mend them."
        />
      ) : diff ? (
        <DiffList rows={diff.rows} selected={selected} onSelect={setSelected} />
      ) : error === undefined ? (
        <Working title="Comparing…" />
      ) : (
        <Empty icon={CircleAlert} title="Cannot compare them" advice={error} />
      )}
    </section>
  );
}
