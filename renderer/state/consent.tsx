import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';

import { getOrInsert } from '#core/collections';
import { InputError, required } from '#core/errors';
import { counted } from '#core/wording';
import type { World } from '#core/worlds/world';

import type { Command } from '../commands/command';
import { service } from '../connection/service';
import { Button } from '../ui/Button';
import { ask, DialogFrame, showDialog } from '../ui/dialogs';
import { tell } from '../ui/toasts';
import { onDocument } from './documents/commands';
import type { OpenDocument } from './documents/document';
import { copyOfExample } from './documents/example-copies';
import { isAbsolute } from './documents/paths';
import {
  load,
  nameOf,
  refreshWorld,
  refreshWorlds,
  type WorldKey,
  worldState,
  type WorldStatus,
} from './worlds';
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
        You can withdraw it with the shield in the Test pane.
      </p>
      <div className="dialog-buttons">
        {/* A stray Enter must not give consent. */}
        <Button label="Cancel" autoFocus onClick={() => answer()} />
        <Button label="Trust and run" look="primary" onClick={() => answer(true)} />
      </div>
    </DialogFrame>
  );
}

/** Gives the world that is then to be played, which for an example is its copy. */
async function askAndLoad(key: WorldKey): Promise<WorldKey | undefined> {
  const [file, { standing, world: declared }] = [nameOf(key), worldState(key)];
  if (standing === 'example') {
    const copy = await copyOfExample(file, required(declared).title);
    return copy && askAndLoad(copy);
  }
  if (standing === 'no simulator' || !isAbsolute(file)) return key;
  await refreshWorld(file);
  const { status, world } = worldState(key);
  if (!status) return key;
  if (!status.isTrusted) {
    const isTrusted = await showDialog<true>(
      (answer) => <TrustPrompt title={required(world).title} status={status} answer={answer} />,
      { isOnTop: true },
    );
    if (!isTrusted) return undefined;
    await service.worlds.trust({ file });
    await Promise.all([refreshWorld(file), refreshWorlds()]);
  }
  await load(file);
  return key;
}

/** By world, so that a double click raises one prompt. */
const asking = new Map<string, Promise<WorldKey | undefined>>();

function consentTo(key: WorldKey): Promise<WorldKey | undefined> {
  return getOrInsert(asking, nameOf(key), (name) =>
    askAndLoad(key).finally(() => asking.delete(name)),
  );
}

/**
 * Readies a world for something that the user has asked to play, with a prompt if its folder is not
 * trusted. It gives false if they decline. Otherwise its `WorldState` is ready, or says why not.
 */
export async function askToOpen(key: WorldKey): Promise<boolean> {
  return (await consentTo(key)) !== undefined;
}

/** As `askToOpen`, but it gives the world, or throws why that cannot be played. */
export async function openWorld(key: WorldKey): Promise<World | undefined> {
  const allowed = await consentTo(key);
  if (allowed === undefined) return undefined;
  const { standing, world, reason } = worldState(allowed);
  if (standing !== 'ready') throw new InputError(required(reason));
  return world;
}

async function withdrawTrust({ shown }: OpenDocument): Promise<void> {
  const { file, folder } = required(worldState(shown).status);
  const detail = `No simulator in ${folder} will be started again until you allow it. A run that is under way goes on until you pause it.`;
  if (!(await ask('Stop trusting this folder?', detail, ['Stop trusting']))) return;
  const above = await service.worlds.distrust({ file });
  await Promise.all([refreshWorld(file), refreshWorlds()]);
  if (!worldState(shown).status?.isTrusted) return tell(`${folder} is no longer trusted.`);
  throw new InputError(
    above === null
      ? `${folder} stays trusted for now, because this studio was started with --trust.`
      : `${folder} stays trusted, because ${above} is. To withdraw that, run "espalier trust --remove" on it.`,
  );
}

export const DISTRUST_COMMAND: Command = {
  id: 'world.distrust',
  label: "Stop trusting this world's folder…",
  icon: ShieldCheck,
  ...onDocument(withdrawTrust, ({ shown }) =>
    worldState(shown).status?.isTrusted ? undefined : 'This tree has no simulator that you trust.',
  ),
};
