import { createHash } from 'node:crypto';

import { unlessRefused } from '#core/errors';
import { canonicalForm } from '#core/simplify/canonical';
import { parseProgram } from '#core/worlds/registry';

export interface FormsJob {
  readonly declarations: string;
  /** Each team's trees, a tree to a line. */
  readonly teams: readonly string[];
}

/** A hash of each team's canonical form. */
export default function forms({ declarations, teams }: FormsJob): string[] {
  return teams.map((team) =>
    createHash('sha256')
      .update(formOf(declarations + team))
      .digest('base64'),
  );
}

/** A team that this release cannot read is equivalent only to itself. */
function formOf(text: string): string {
  return unlessRefused(() => canonicalForm(parseProgram(text))) ?? text;
}
