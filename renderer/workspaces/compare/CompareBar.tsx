import { Plus } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';

import type { World } from '#core/worlds/world';

import { EpisodeFields, ScenarioSelect } from '../../panes/pickers/ScenarioSelect';
import { Button, type ButtonProps } from '../../ui/Button';
import { attempt } from '../../ui/toasts';
import { type ContenderList, MODES, useMode } from './contenders';

interface CompareBarProps {
  readonly list: ContenderList;
  readonly world: World;
  readonly children: ReactNode;
}

/** While it is shown, the list's files are read again whenever the window regains the focus. */
export function CompareBar({ list, world, children }: CompareBarProps): ReactNode {
  const chosen = useMode();
  useEffect(() => {
    const reread = (): void => attempt(list.rereadFiles);
    reread();
    addEventListener('focus', reread);
    return () => removeEventListener('focus', reread);
  }, [list]);
  return (
    <header className="workspace-bar">
      <h1>Compare</h1>
      <div className="toolbar" role="group" aria-label="Kind of comparison">
        {MODES.map(({ mode, label, hint }) => (
          <Button
            key={mode}
            look="quiet"
            label={label}
            hint={hint}
            aria-pressed={mode === chosen}
            onClick={() => useMode.setState(mode, true)}
          />
        ))}
      </div>
      <ScenarioSelect world={world} width={150} />
      <EpisodeFields world={world} />
      <span className="grow" />
      {children}
    </header>
  );
}

export function AddButton({
  list,
  look,
}: { readonly list: ContenderList } & Pick<ButtonProps, 'look'>): ReactNode {
  return (
    <Button
      look={look}
      icon={Plus}
      label="Add a tree…"
      blocked={list.whyFull()}
      action={list.showPicker}
    />
  );
}
