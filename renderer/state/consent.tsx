import type { ReactNode } from 'react';

import { InputError, required } from '#core/errors';
import { counted } from '#core/wording';
import type { World } from '#core/worlds/world';

import { service } from '../connection/service';
import { Button } from '../ui/Button';
import { DialogFrame, showDialog } from '../ui/dialogs';
import { isAbsolute } from './documents/paths';
import { load, nameOf, refreshWorld, type WorldKey, worldState, type WorldStatus } from './worlds';
import './consent.css';

interface PromptProps {
  readonly title: string;
  readonly status: WorldStatus;
  readonly answer: (isTrusted?: true) => void;
}

function TrustPrompt({ title, status, answer }: PromptProps): ReactNode {
  const { folder, runs, sources } = status;
  const within = (path: string): string =>
    path.startsWith(folder) && /[/\\]/.test(path.charAt(folder.length))
      ? path.slice(folder.length + 1)
      : path;
  return (
    <DialogFrame title={`Run the simulator of ${title}?`}>
      <p className="soft">
        A simulator is a program, and can do all that you can on this computer. Trust it only if you
        wrote it or trust its author.
      </p>
      <dl className="consent">
        <dt>It would run</dt>
        <dd>
          <code>{runs}</code>
          {sources.length > 1 && (
            <details>
              <summary>{counted(sources.length, 'file')}</summary>
              <ul tabIndex={0} aria-label="Its files">
                {sources.map((path) => (
                  <li key={path}>{within(path)}</li>
                ))}
              </ul>
            </details>
          )}
        </dd>
        <dt>You would trust</dt>
        <dd>
          <code>{folder}</code>
        </dd>
      </dl>
      <p className="soft">
        Trust covers every world in that folder and those within it, whatever is later put there.
        You can withdraw it from the Run menu or the list of commands.
      </p>
      <div className="dialog-buttons">
        {/* A stray Enter must not give consent. */}
        <Button label="Cancel" autoFocus onClick={() => answer()} />
        <Button label="Trust and run" look="primary" onClick={() => answer(true)} />
      </div>
    </DialogFrame>
  );
}

/**
 * Readies a world for something that the user has asked to play, with a prompt if its folder is not
 * trusted. It gives false if they decline. Otherwise its `WorldState` is ready, or says why not.
 */
export async function askToOpen(key: WorldKey): Promise<boolean> {
  const file = nameOf(key);
  if (!isAbsolute(file) || worldState(key).standing === 'no simulator') return true;
  await refreshWorld(file);
  const { status, world } = worldState(key);
  if (!status) return true;
  if (!status.isTrusted) {
    const isTrusted = await showDialog<true>((answer) => (
      <TrustPrompt title={required(world).title} status={status} answer={answer} />
    ));
    if (!isTrusted) return false;
    await service.worlds.trust({ file });
    await refreshWorld(file);
  }
  await load(file);
  return true;
}

/** As `askToOpen`, but it gives the world, or throws why that cannot be played. */
export async function openWorld(key: WorldKey): Promise<World | undefined> {
  if (!(await askToOpen(key))) return undefined;
  const { standing, world, reason } = worldState(key);
  if (standing !== 'ready') throw new InputError(required(reason));
  return world;
}
