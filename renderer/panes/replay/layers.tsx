import { Check, Layers } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { memo, type ReactNode, useMemo } from 'react';

import { usePreferences } from '../../state/preferences';
import { Button } from '../../ui/Button';
import type { ReplayView } from '../world/replay-view';

/** The ids of the layers that are shown. Every replay shares the choice. */
export function useLayers({ layers }: ReplayView): ReadonlySet<string> {
  const chosen = usePreferences((preferences) => preferences.layers);
  return useMemo(
    () =>
      new Set(
        layers.filter(({ id, shownAtFirst }) => chosen[id] ?? shownAtFirst).map(({ id }) => id),
      ),
    [layers, chosen],
  );
}

/** A menu is costly to render, and a player is rendered for every turn. */
export const LayerMenu = memo(function LayerMenu({
  replay,
}: {
  readonly replay: ReplayView;
}): ReactNode {
  const shown = useLayers(replay);
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button look="quiet" icon={Layers} label="Layers" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="floating menu" side="top" align="end" collisionPadding={8}>
          {replay.layers.map(({ id, label }) => (
            <DropdownMenu.CheckboxItem
              key={id}
              className="menu-item"
              checked={shown.has(id)}
              onCheckedChange={(checked) =>
                usePreferences.setState(({ layers }) => ({ layers: { ...layers, [id]: checked } }))
              }
              // It stays open, since layers are tried several at a time.
              onSelect={(event) => event.preventDefault()}
            >
              {shown.has(id) ? <Check /> : <span className="lucide" />}
              {label}
            </DropdownMenu.CheckboxItem>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
});

export function ReplayLegend({ replay }: { readonly replay: ReplayView }): ReactNode {
  const shown = useLayers(replay);
  const entries = useMemo(() => replay.legend(shown), [replay, shown]);
  return (
    <ul className="legend" aria-label="Legend">
      {entries}
    </ul>
  );
}
