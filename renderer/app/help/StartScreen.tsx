import { Bot, Boxes, type LucideIcon, PencilRuler, Sprout } from 'lucide-react';
import type { ReactNode } from 'react';

import { baseName } from '#core/wording';

import { runCommand } from '../../commands/command';
import { CommandButton } from '../../commands/controls';
import { FIRST_EXAMPLE } from '../../state/documents/examples';
import { openExample, openFile } from '../../state/documents/files';
import { usePreferences } from '../../state/preferences';
import { Button } from '../../ui/Button';
import { DOCUMENT_COMMANDS as files } from '../../workspaces/design/commands';
import { NEW_WORLD_COMMAND } from '../../workspaces/design/NewWorld';
import { showRunForm } from '../../workspaces/evolve/form/state';
import { HELP_COMMANDS } from './commands';
import './start.css';

const RECENT_SHOWN = 5;

const WAYS: readonly { icon: LucideIcon; title: string; text: string; run: () => void }[] = [
  {
    icon: PencilRuler,
    title: 'Draw a tree',
    text: 'Start from an empty slot, and test it in a built-in world.',
    run: () => runCommand(files.create),
  },
  {
    icon: Bot,
    title: 'Open a BehaviorTree.CPP project',
    text: 'Edit its XML in place, tick it on the bench, and watch it run.',
    run: () => runCommand(files.open),
  },
  {
    icon: Boxes,
    title: 'Bring a simulator',
    text: 'Make a world from JavaScript, Python or Gymnasium.',
    run: () => runCommand(NEW_WORLD_COMMAND),
  },
  {
    icon: Sprout,
    title: 'Evolve a tree',
    text: 'Let genetic programming find one, from nothing or from yours.',
    run: showRunForm,
  },
];

/** What Design shows while no tree is open. */
export function StartScreen(): ReactNode {
  const recent = usePreferences(({ recentFiles }) => recentFiles);
  return (
    <section className="scroll grow start" aria-label="Start">
      <div>
        <h2>Design, test and evolve behaviour trees</h2>
        <div className="start-ways">
          {WAYS.map(({ icon: Icon, title, text, run }) => (
            <button key={title} type="button" onClick={run}>
              <Icon />
              <strong>{title}</strong>
              <span className="soft">{text}</span>
            </button>
          ))}
        </div>
        <div className="row">
          <CommandButton command={HELP_COMMANDS.tour} look="primary" />
          <Button label="Open the first example" onClick={() => openExample(FIRST_EXAMPLE)} />
          <CommandButton command={files.quickOpen} label="Examples…" look="plain" />
          <CommandButton command={HELP_COMMANDS.manual} look="plain" />
        </div>
        {recent.length > 0 && (
          <div className="row" role="group" aria-label="Recent files">
            <span className="soft">Recent</span>
            {recent.slice(0, RECENT_SHOWN).map((path) => (
              <Button
                key={path}
                look="quiet"
                label={baseName(path)}
                hint={path}
                action={() => openFile(path)}
              />
            ))}
          </div>
        )}
      </div>
    </section>
  );
}
