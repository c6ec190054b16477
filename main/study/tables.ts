import { PASS_MARK, type StudyScore } from '#core/study/score';

import { csvOf } from '../archive/tables';

export const STUDY_TABLES = ['players', 'clips', 'bias'] as const;
export type StudyTable = (typeof STUDY_TABLES)[number];

/** A tally's reader takes one apostrophe from before a formula, so a name that has its own needs another. */
const guarded = (name: string): string => name.replace(/^(?='+[=+\-@＝＋－＠])/, "'");

/** The table of clips is itself a tally, which `study score` reads. */
export function studyCsv({ players, clips, bias }: StudyScore, table: StudyTable): string {
  if (table === 'bias') return csvOf(bias ? [{ ...bias }] : []);
  if (table === 'players') {
    return csvOf(
      players.map(({ name, passes, ...figures }) => ({
        player: name,
        ...figures,
        pass_mark: PASS_MARK,
        passes: passes ? 'yes' : 'no',
      })),
    );
  }
  const hasCopies = clips.some(({ firstPlayer, secondPlayer }) => firstPlayer === secondPlayer);
  return csvOf(
    clips.map(({ clip, firstPlayer, secondPlayer, votes, judges, isDropped }) => ({
      clip: guarded(clip),
      first_player: guarded(firstPlayer),
      second_player: guarded(secondPlayer),
      ...votes,
      judges,
      dropped: isDropped ? 'yes' : 'no',
      ...(hasCopies && { copies: firstPlayer === secondPlayer ? 'yes' : 'no' }),
    })),
  );
}
