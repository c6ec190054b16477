/** What a team did in one episode. */
export interface EpisodeActions {
  readonly lastTurn: number;
  /** The same text for two teams when they take the same actions on that turn. */
  actsAt(turn: number): string;
}

/** The first turn on which the teams do not all act alike, if there is one. */
export function firstDifference(teams: readonly EpisodeActions[]): number | undefined {
  const lastTurn = Math.max(...teams.map((team) => team.lastTurn));
  for (let turn = 1; turn <= lastTurn; turn++) {
    if (new Set(teams.map((team) => team.actsAt(turn))).size > 1) return turn;
  }
  return undefined;
}
