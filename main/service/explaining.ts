import { ON_BENCH } from '#core/bench/bench';
import { explain, forProfiling, sharesOf } from '#core/explain/explain';
import type { Explained } from '#core/explain/explained';
import { runnable, type TreeDocument } from '#core/language/checking/document';
import { nameAmong } from '#core/tracing/labels';

import type { Pool } from '../evaluation/pool';
import { profileTest, type Test } from '../evaluation/test';

/** What each of a document's trees does, and with a test of them, how often. */
export async function inWords(
  document: TreeDocument,
  played?: { readonly pool: Pool; readonly test: Test; readonly signal?: AbortSignal },
): Promise<Explained[]> {
  const program = played?.test.program ?? runnable(document, ON_BENCH);
  const explanations = explain(program, (origins) => nameAmong(document, origins));
  const profiled = forProfiling(program);
  const profile =
    played &&
    (await profileTest(played.pool, { ...played.test, program: profiled }, played.signal));
  const shares = profile && sharesOf(explanations, profiled, profile);
  return explanations.map(({ lead, sentences, isCut }, member) => ({
    id: document.xml?.entries[member]?.id,
    lead,
    sentences: sentences.map(({ text, label, depth, number }, at) => ({
      text,
      label,
      depth,
      number,
      share: shares?.[member]?.[at],
    })),
    isCut,
  }));
}
