import { runCommand } from '../commands/command';
import { chooseScenarioOf, openArchivedTree } from '../state/archived-trees';
import { askToOpen } from '../state/consent';
import { readItsFiles } from '../state/documents/document';
import { type Route, useNavigation } from '../state/navigation';
import { attempt } from '../ui/toasts';
import { addContender } from '../workspaces/compare/contenders';
import { SIMPLIFY_COMMANDS } from '../workspaces/design/simplify/SimplifyDialog';
import { trainOn } from '../workspaces/evolve/commands';
import { copySettings } from '../workspaces/evolve/form/files';
import { addSeed } from '../workspaces/evolve/form/seeds';
import { showRunForm } from '../workspaces/evolve/form/state';
import { beginDraft, showExperiment } from '../workspaces/experiment/draft';
import { showInEditor } from '../workspaces/scenarios/files';

async function follow(route: Route): Promise<unknown> {
  if ('tree' in route) await readItsFiles(route.tree);
  switch (route.to) {
    case 'simplify':
      await openArchivedTree(route.tree);
      return runCommand(SIMPLIFY_COMMANDS.simplify);
    case 'compare':
      addContender(route.tree, route.tree.origin);
      chooseScenarioOf(route.tree);
      return askToOpen(route.tree.world);
    case 'seed':
      addSeed(route.tree);
      return showRunForm();
    case 'training':
      return trainOn(route.scenario);
    case 'runSettings':
      return copySettings(route.run);
    case 'experiment':
      return showExperiment(route.id);
    case 'experimentDraft':
      return beginDraft(route.text);
    case 'scenario':
      return showInEditor(route.world, route.option);
  }
}

/** From now on, takes what one workspace asks of another to that other. */
export function followRoutes(): void {
  useNavigation.subscribe(({ route }, before) => {
    if (route && route !== before.route) attempt(() => follow(route));
  });
}
