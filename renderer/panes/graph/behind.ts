import type { Site } from '#core/language/edits/outline';
import type { Diagnostic, SourceFile } from '#core/language/syntax/diagnostics';
import { counted } from '#core/wording';

/** What would be marked in the branches that are collapsed into a card, if they were drawn. */
export interface Behind {
  readonly hasProblem: boolean;
  readonly hasBreakpoint: boolean;
  readonly text: string;
}

/** Goes by offsets, so that it need not walk the branches. Hints are too slight to be passed up. */
export function behind(
  hidden: readonly Site[],
  source: SourceFile,
  lints: ReadonlyMap<number, Pick<Diagnostic, 'severity'>>,
  breakpoints: ReadonlyMap<number, unknown>,
): Behind | undefined {
  if (lints.size + breakpoints.size === 0) return undefined;
  // A subtree that is not open in place has no parent, and is marked where it is defined.
  const isOwn = (site: Site): boolean => site.parent !== undefined && site.source === source;
  const [first, last] = [hidden.find(isOwn), hidden.findLast(isOwn)];
  if (!first || !last) return undefined;
  const holds = (key: number): boolean => key >= first.key && key < last.outer.end;

  let [problems, stops] = [0, 0];
  for (const [key, { severity }] of lints) if (severity !== 'hint' && holds(key)) problems++;
  for (const key of breakpoints.keys()) if (holds(key)) stops++;
  if (problems + stops === 0) return undefined;
  const parts = [problems && counted(problems, 'problem'), stops && counted(stops, 'breakpoint')];
  return {
    hasProblem: problems > 0,
    hasBreakpoint: stops > 0,
    text: `Holds ${parts.filter(Boolean).join(' and ')}`,
  };
}
