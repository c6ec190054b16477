import { createHash } from 'node:crypto';

import { unlessRefused } from '#core/errors';
import { canonicalForm } from '#core/simplify/canonical';
import { parseProgram, type Placed, storedWorld } from '#core/worlds/registry';
import type { World } from '#core/worlds/world';

export interface FormsJob extends Placed {
  readonly declarations: string;
  /** Each team's trees, a tree to a line. */
  readonly teams: readonly string[];
}

/** A hash of each team's canonical form. */
export default function forms({ declarations, teams, ...run }: FormsJob): string[] {
  const world = unlessRefused(() => storedWorld(run));
  return teams.map((team) =>
    createHash('sha256')
      .update(formOf(declarations + team, world))
      .digest('base64'),
  );
}

/** A team that this release cannot read is equivalent only to itself. */
function formOf(text: string, world: World | undefined): string {
  return unlessRefused(() => canonicalForm(parseProgram(text, world))) ?? text;
}
