import { getOrInsert } from '../collections';
import { unlessRefused } from '../errors';
import { ExportedTree } from '../formats/exported-tree';
import { runtimeFileOf } from '../formats/runtime/write';
import { runnable, type TreeDocument } from '../language/checking/document';
import { type Place, unfold } from '../tracing/unfold';
import { fingerprintOf } from './fingerprint';

const fingerprints = new WeakMap<TreeDocument, string | null>();
const places = new WeakMap<TreeDocument, readonly (readonly Place[])[]>();

/** Whether a document is the tree that has this fingerprint, but for comments and layout. */
export function hasFingerprint(document: TreeDocument, fingerprint: string): boolean {
  const work = (): string | null =>
    unlessRefused(() => fingerprintOf(runtimeFileOf(new ExportedTree(document)))) ?? null;
  return getOrInsert(fingerprints, document, work) === fingerprint;
}

/** Those of one of its trees, which are the same objects each time. */
export function placesOf(document: TreeDocument, member: number): readonly Place[] {
  const trees = getOrInsert(places, document, () => unfold(runnable(document)).places);
  return trees[member] ?? [];
}
