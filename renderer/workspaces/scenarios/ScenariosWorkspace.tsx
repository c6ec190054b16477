import { ChevronDown } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { Fragment, type ReactNode } from 'react';

import { shortened } from '#core/wording';
import type { World } from '#core/worlds/world';

import { CommandButton } from '../../commands/controls';
import { activeIn, useDocuments } from '../../state/documents/store';
import { titleAmong, useOfferedWorlds } from '../../state/documents/worlds';
import { useChoice } from '../../state/preferences';
import { EDITED, useScenarios } from '../../state/scenarios';
import { Button } from '../../ui/Button';
import { Split } from '../../ui/Split';
import { attempt } from '../../ui/toasts';
import { SCENARIO_COMMANDS as commands } from './commands';
import { edit, fileNameOf, hasMap, isFamily, useEditing } from './editing';
import { FilePane } from './FilePane';
import { startFrom } from './files';
import { FamilyPane } from './map/FamilyPane';
import { MapPane } from './map/MapPane';
import { Toolbox } from './map/Toolbox';
import { SettingsForm } from './SettingsForm';
import './scenarios.css';

export function ScenariosWorkspace(): ReactNode {
  const adapter = useEditing((editing) => editing.adapter);
  const showsFamily = useEditing(isFamily);
  const form = <SettingsForm key={adapter.world.name} />;
  const tree = useDocuments((documents) => activeIn(documents)?.name);
  return (
    <div className="pane scenarios">
      <header className="workspace-bar">
        <Title />
        <FamilySwitch />
        <StartMenu />
        <div className="toolbar" role="toolbar" aria-label="Scenario file">
          {[commands.open, commands.save, commands.saveAs, commands.undo, commands.redo].map(
            (command) => (
              <CommandButton key={command.id} command={command} />
            ),
          )}
        </div>
        <CommandButton command={commands.balance} label="Balance…" look="plain" />
        <CommandButton
          command={commands.test}
          label={`Test ${shortened(tree ?? 'a tree')}`}
          look="primary"
        />
      </header>
      <div className="grow">
        {hasMap(adapter) && showsFamily ? (
          <Split
            key="family"
            id="family-scenarios"
            panes={[
              { id: 'samples', least: 400, content: <FamilyPane /> },
              { id: 'form', size: 370, least: 320, content: form },
            ]}
          />
        ) : hasMap(adapter) ? (
          <Split
            key="map"
            id="scenarios"
            panes={[
              { id: 'tools', size: 200, least: 200, content: <Toolbox /> },
              { id: 'map', least: 400, content: <MapPane /> },
              { id: 'form', size: 350, least: 320, content: form },
            ]}
          />
        ) : (
          <Split
            key="file"
            id="own-scenarios"
            panes={[
              { id: 'form', size: 440, least: 320, content: form },
              { id: 'file', least: 320, content: <FilePane /> },
            ]}
          />
        )}
      </div>
    </div>
  );
}

function Title(): ReactNode {
  const { adapter, draft, home, unsaved } = useEditing();
  const inUse = useChoice(adapter.world, 'scenario') === EDITED;
  return (
    <div className="row grow scenario-title">
      <h1 className="ellipsis" title={home.path ?? undefined}>
        {fileNameOf(home)}
      </h1>
      <span className="faint ellipsis">extends {adapter.baseName(draft)}</span>
      <span className="badge">{adapter.world.title}</span>
      {unsaved && <span className="badge warn">Unsaved</span>}
      {inUse && (
        <span
          className="badge good"
          title="Tests, replays and new runs play this scenario, and follow your edits."
        >
          In use
        </span>
      )}
    </div>
  );
}

/** Chooses between one painted map and a family, in a world that has both. */
function FamilySwitch(): ReactNode {
  const editing = useEditing();
  const { adapter, draft } = editing;
  if (!hasMap(adapter) || !adapter.withFamily) return null;
  const option = (label: string, hint: string, wanted: boolean): ReactNode => (
    <Button
      look="quiet"
      label={label}
      hint={hint}
      aria-pressed={isFamily(editing) === wanted}
      onClick={() => edit(adapter.withFamily?.(draft, wanted) ?? draft)}
    />
  );
  return (
    <div className="toolbar" role="group" aria-label="Maps">
      {option('One map', 'Every episode plays the map that you paint.', false)}
      {option('Family', 'Each episode generates its own map.', true)}
    </div>
  );
}

function StartMenu(): ReactNode {
  const worlds = useOfferedWorlds();
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger asChild>
        <Button look="quiet" icon={ChevronDown} label="Start from" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="floating menu start-menu" align="end" sideOffset={4}>
          {worlds.map((world) => (
            <StartItems key={world.name} world={world} title={titleAmong(worlds, world)} />
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function StartItems({
  world,
  title,
}: {
  readonly world: World;
  readonly title: string;
}): ReactNode {
  const options = useScenarios(world).options.filter(({ key }) => key !== EDITED);
  return options.map((option, index) => (
    <Fragment key={option.key}>
      {option.group !== options[index - 1]?.group && (
        <DropdownMenu.Label className="caption">
          {title}: {option.group.toLowerCase()}
        </DropdownMenu.Label>
      )}
      <DropdownMenu.Item
        className="menu-item"
        title={option.scenario.description}
        onSelect={() => attempt(() => startFrom(world, option))}
      >
        <span className="ellipsis">{option.scenario.name}</span>
      </DropdownMenu.Item>
    </Fragment>
  ));
}
