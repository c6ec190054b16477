import { type ReactNode, useMemo, useState } from 'react';

import { required } from '#core/errors';
import { counted, grouped } from '#core/wording';

import { choose, useLive } from '../../../state/live/store';
import { VirtualList } from '../../../ui/VirtualList';

/** The agents of every linked tree. The chosen one is recorded. */
export function Agents(): ReactNode {
  const trees = useLive((state) => state.trees);
  const chosen = useLive((state) => state.chosen);
  const [filter, setFilter] = useState('');
  const all = useMemo(
    () => trees.flatMap((tree) => tree.agents.map((agent) => ({ tree, agent }))),
    [trees],
  );
  const wanted = filter.trim().toLowerCase();
  const rows = all.filter(({ agent }) => agent.name.toLowerCase().includes(wanted));
  const selected = rows.findIndex(
    ({ tree, agent }) => tree.id === chosen?.tree && agent.id === chosen.id,
  );
  const count = trees.reduce((sum, tree) => sum + tree.count, 0);
  return (
    <div className="column grow live-agents">
      <div className="row">
        <h3 className="grow ellipsis">
          {count > all.length && `${grouped(all.length)} of `}
          {counted(count, 'agent')}
        </h3>
        <input
          className="input"
          type="search"
          aria-label="Find an agent"
          placeholder="Find an agent"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      </div>
      <VirtualList
        label="Agents"
        count={rows.length}
        rowHeight={22}
        rowClass="live-agent"
        selected={selected < 0 ? undefined : selected}
        onSelect={(index) => {
          const { tree, agent } = required(rows[index]);
          if (index !== selected) choose(tree, agent);
        }}
        renderRow={(index) => (
          <>
            <span className="ellipsis">{rows[index]?.agent.name}</span>
            <span className="ellipsis faint right">{rows[index]?.tree.file}</span>
          </>
        )}
      />
    </div>
  );
}
