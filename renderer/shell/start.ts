import { FONTS } from '#core/drawing/metrics';

import { listenForKeys } from '../commands/keys';
import { service } from '../connection/service';
import { restoreDrafts } from '../documents/drafts';
import { FIRST_EXAMPLE } from '../documents/examples';
import { openExample } from '../documents/files';
import { watchFiles } from '../documents/watch';
import { restoreSession } from '../play/session';
import { restoreSetup } from '../play/setup';
import { restoreRunForm } from '../runs/form/state';
import { openNamed } from '../runs/specimen';
import { restoreScenarioDraft } from '../scenarios/drafts';
import { refreshScenarioFiles } from '../scenarios/store';
import { restoreStudyDraft } from '../study/builder/draft';
import { restoreSitting } from '../study/Voting';
import { restoreTunedTabs } from '../tuning/tuned-tab';
import { attempt, reportError } from '../ui/toasts';
import { onDroppedFiles } from '../ui/uploads';
import { ALL_COMMANDS } from './commands';
import { serveDesktop } from './desktop';
import { openDropped } from './dropped-files';
import { restorePreferences } from './preferences';
import { useShell } from './state';
import { loadStored } from './storage';
import { token } from './theme';

/** Brings the window back to where it was left. It rejects if the service cannot be reached. */
export async function start(): Promise<void> {
  const { desktop, archivePath, workers, launchFiles } = await service.app.info();
  useShell.setState({ desktop, archivePath, workers });
  // The graph and Monaco both measure text, so their fonts must be here first.
  const fonts = [...Object.values(FONTS), `12px ${token('font-code')}`].map((font) =>
    document.fonts.load(font),
  );
  const [stored] = await Promise.all([loadStored(archivePath), ...fonts]);

  restorePreferences(stored);
  const usedBefore = restoreDrafts(stored);
  restoreScenarioDraft();
  await refreshScenarioFiles();
  restoreRunForm(stored);
  restoreTunedTabs(stored);
  restoreSetup(stored);
  restoreSession();
  restoreStudyDraft();
  restoreSitting();
  await Promise.all(launchFiles.map((name) => openNamed(name).catch(reportError)));
  if (!usedBefore && launchFiles.length === 0) openExample(FIRST_EXAMPLE);

  listenForKeys(ALL_COMMANDS);
  watchFiles();
  if (desktop) attempt(serveDesktop);
  else onDroppedFiles((uploads) => attempt(() => openDropped(uploads)));
}
