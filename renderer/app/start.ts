import { FONTS } from '#core/drawing/metrics';

import { refreshCommands } from '../commands/command';
import { listenForKeys } from '../commands/keys';
import { service } from '../connection/service';
import { useHost } from '../connection/status';
import { onDroppedFiles } from '../panes/pickers/uploads';
import { openNamed } from '../state/archived-trees';
import { restoreDrafts } from '../state/documents/drafts';
import { sendSavedTrees } from '../state/live/sending';
import { openEach } from '../state/monitor/logs';
import { restorePreferences } from '../state/preferences';
import { refreshScenarioFiles } from '../state/scenarios';
import { loadStored } from '../state/storage/storage';
import { loadBuiltInWorlds } from '../state/worlds';
import { token } from '../ui/theme';
import { attempt, reportError } from '../ui/toasts';
import { restoreRunForm } from '../workspaces/evolve/form/state';
import { restoreTunedTabs } from '../workspaces/evolve/tuning/tuned-tab';
import { restoreExperimentDraft } from '../workspaces/experiment/draft';
import { restoreSession } from '../workspaces/play/session';
import { restoreSetup } from '../workspaces/play/setup';
import { restoreScenarioDraft } from '../workspaces/scenarios/editing';
import { restoreStudyDraft } from '../workspaces/study/builder/draft';
import { restoreVoting } from '../workspaces/study/Voting';
import { serveDesktop } from './desktop';
import { openDropped } from './dropped-files';
import { ALL_COMMANDS, COMMAND_STORES } from './menus';
import { followRoutes } from './routes';
import { watchFiles } from './watch-files';

/** Brings the window back to where it was left. It rejects if the service cannot be reached. */
export async function start(): Promise<void> {
  const { desktop, archivePath, workers, launchFiles } = await service.app.info();
  useHost.setState({ desktop, archivePath, workers });
  // The graph and Monaco both measure text, so their fonts must be here first.
  const fonts = [...Object.values(FONTS), `12px ${token('font-code')}`].map((font) =>
    document.fonts.load(font),
  );
  const [stored] = await Promise.all([loadStored(archivePath), loadBuiltInWorlds(), ...fonts]);

  restorePreferences(stored);
  restoreDrafts(stored);
  restoreScenarioDraft();
  await refreshScenarioFiles();
  restoreRunForm(stored);
  restoreTunedTabs(stored);
  restoreExperimentDraft(stored);
  restoreSetup(stored);
  restoreSession();
  restoreStudyDraft();
  restoreVoting();
  await openEach(launchFiles, (name) => openNamed(name).catch(reportError));

  for (const store of COMMAND_STORES) store.subscribe(refreshCommands);
  followRoutes();
  listenForKeys(ALL_COMMANDS);
  watchFiles();
  sendSavedTrees();
  if (desktop) attempt(serveDesktop);
  else onDroppedFiles((uploads) => attempt(() => openDropped(uploads)));
}
