import { messageOf } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import type { LiveTree } from '#core/live/protocol';

import { isUnsaved, type OpenDocument, parseAs, whyUnrunnable } from '../documents/document';
import { useDocuments } from '../documents/store';
import { useLive } from './store';

const TAKEN_SHOWN_MS = 4000;

/** Asks a game to run a document from now on, and shows what came of that. */
export async function send({ id, file }: LiveTree, parsed: TreeDocument): Promise<void> {
  const { source } = useLive.getState();
  if (!source) return;
  const reason = whyUnrunnable(parsed) ?? (await source.send(id, parsed).catch(messageOf));
  if (useLive.getState().source !== source) return;
  // A toast would cover the pane's transport after every save.
  const taken = reason ? undefined : { file };
  useLive.setState({ taken, refusal: reason && `The game keeps its old ${file}. ${reason}` });
  setTimeout(
    () => useLive.setState((state) => (state.taken === taken ? { taken: undefined } : state)),
    TAKEN_SHOWN_MS,
  );
}

/** Its file was saved, here or in another program, or else a file that it uses was. */
function wasSaved(now: OpenDocument, before: OpenDocument): boolean {
  if (now.revision !== before.revision) return true;
  return now.parsed !== before.parsed && now.text === before.text && !isUnsaved(now);
}

/** From now on, saving a tree sends it to each linked game that runs a file of its name. */
export function sendSavedTrees(): void {
  useDocuments.subscribe(({ documents }, earlier) => {
    const { source, trees } = useLive.getState();
    if (!source) return;
    for (const document of documents) {
      const before = earlier.documents.find(({ id }) => id === document.id);
      const running = trees.filter(({ file }) => file === document.name);
      if (running.length === 0 || !before || !wasSaved(document, before)) continue;
      const saved = isUnsaved(document) ? parseAs(document, document.cleanText) : document.parsed;
      useLive.setState({ refusal: undefined });
      for (const tree of running) if (!source.runs(saved, tree.fingerprint)) void send(tree, saved);
    }
  });
}
