import { Bot, FileText, FolderOpen, Plus, X } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';

import type { FormField } from '#core/worlds/files/editing';

import { chooseFilesToOpen } from '../../documents/choosing';
import { Button } from '../../ui/Button';
import { attempt } from '../../ui/toasts';
import { useEditing } from '../editing';
import { isPath, rebased, treesIn } from '../paths';
import { nameOfTree } from './values';

interface TreeListProps {
  readonly field: FormField;
  readonly value: unknown;
  readonly onChange: (entries: readonly unknown[]) => void;
}

/** Trees that a scenario names: any of the field's choices, or tree files. */
export function TreeList({ field, value, onChange }: TreeListProps): ReactNode {
  const entries = treesIn(value);
  const addFiles = async (): Promise<void> => {
    const home = useEditing.getState().home.path;
    const paths = await chooseFilesToOpen('tree', home);
    onChange([...entries, ...paths.map((path) => (home ? rebased(path, null, home) : path))]);
  };
  return (
    <div className="tree-list" role="group" aria-label={field.label}>
      {entries.map((entry, place) => (
        // oxlint-disable-next-line react/no-array-index-key -- one bot may take several places
        <div key={place} className="row">
          {isPath(entry) ? <FileText className="soft" /> : <Bot className="soft" />}
          <span className="grow ellipsis" title={nameOfTree(entry)}>
            <bdi>{nameOfTree(entry)}</bdi>
          </span>
          <Button
            look="icon"
            icon={X}
            label={`Remove ${nameOfTree(entry)}`}
            onClick={() => onChange(entries.toSpliced(place, 1))}
          />
        </div>
      ))}
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger asChild>
          <Button look="quiet" icon={Plus} label={`Add to the ${field.label.toLowerCase()}`} />
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content className="floating menu" align="start" sideOffset={4}>
            {field.choices?.map((choice) => (
              <DropdownMenu.Item
                key={choice}
                className="menu-item"
                onSelect={() => onChange([...entries, choice])}
              >
                <Bot className="soft" /> {choice}
              </DropdownMenu.Item>
            ))}
            <DropdownMenu.Item className="menu-item" onSelect={() => attempt(addFiles)}>
              <FolderOpen className="soft" /> A tree file…
            </DropdownMenu.Item>
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
    </div>
  );
}
