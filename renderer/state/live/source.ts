import { exportTree } from '#core/formats/exporting';
import type { TreeDocument } from '#core/language/checking/document';
import { hasFingerprint } from '#core/live/documents';
import type { Watched } from '#main/service/live/games';
import type { LinkNews } from '#main/service/live/link';

import { service } from '../../connection/service';

/** Something outside the studio that runs trees. It is all that the Live link pane knows of one. */
export interface LiveSource {
  /** It is connected for as long as this is read. */
  follow(signal: AbortSignal): Promise<AsyncIterable<LinkNews>>;
  /** Asks for the turns of one agent, in place of any other's. */
  watch(watched: Watched): Promise<void>;
  /** Whether a document is the tree that the source gave this fingerprint. */
  runs(document: TreeDocument, fingerprint: string): boolean;
  /** Resolves to why the document was refused, if it was. */
  send(tree: string, document: TreeDocument): Promise<string | undefined>;
}

/** Games that use `espalier/runtime/link`. */
export const LINKED_GAMES: LiveSource = {
  follow: (signal) => service.live.follow(undefined, { signal }),
  watch: (watched) => service.live.watch(watched),
  runs: hasFingerprint,
  async send(tree, document) {
    const { refusal } = await service.live.send({ tree, text: exportTree(document, 'runtime') });
    return refusal;
  },
};
