import { existsSync } from 'node:fs';

import { InputError } from '#core/errors';
import { ANSWER_LABELS, ANSWERS } from '#core/study/ballot';
import {
  describeBias,
  MOST_NO_SENSE,
  PASS_MARK,
  percent,
  type PlayerScore,
  scoreStudy,
  type StudyScore,
} from '#core/study/score';
import { counted, listed, shortened } from '#core/wording';

import { openArchive, withArchive } from '../../archive/archived';
import { defaultArchivePath } from '../../archive/connection';
import { STUDY_TABLES, studyCsv, type StudyTable } from '../../study/tables';
import { readTally } from '../../study/tally-file';
import type { HostFlags } from '../flags';
import { files, forEachFile } from '../io/inputs';
import { print, printLine } from '../io/output';
import { alignedRight, formatTable, printJson } from '../io/report';

interface StudyFlags extends HostFlags {
  readonly json?: boolean;
  readonly csv?: string;
}

function requestOf(name?: string, csv?: string): { name: string; table?: StudyTable } {
  const table = STUDY_TABLES.find((each) => each === csv);
  if (name !== undefined && (table || csv === undefined)) return { name, table };
  if (table || csv === undefined)
    throw new InputError('Give the tally to score: a CSV file, or study:ID.');
  if (name === undefined) return { name: csv, table: 'players' };
  throw new InputError(`--csv prints ${listed(STUDY_TABLES, 'or')}, not "${shortened(csv)}".`);
}

export function score(tally: string | undefined, flags: StudyFlags): void {
  const { name, table } = requestOf(tally, flags.csv);
  const result = name.startsWith('study:')
    ? withArchive(name, flags.archive, ({ studies }) => studies.get(idOf(name)).score)
    : scoreFile(name);
  if (flags.json) printJson(result);
  else if (table) print(studyCsv(result, table));
  else printLine(result.judges === 0 ? 'There are no votes yet.' : formatScore(result));
}

export async function importBallots(
  name: string,
  paths: readonly string[],
  flags: StudyFlags,
): Promise<void> {
  const archive = openArchive(name, flags.archive);
  try {
    const { studies } = archive;
    const { id } = studies.get(idOf(name));
    await forEachFile(paths, (path) => {
      for (const { outcome, message } of studies.importBallots(id, [files.read(path, 'ballot')])) {
        if (outcome === 'refused') throw new InputError(formatTable([[message]]));
        printLine(message);
      }
    });
    printLine(`Study ${id} has ${counted(studies.get(id).judges, 'judge')}.`);
  } finally {
    archive.close();
  }
}

export function list(flags: StudyFlags): void {
  const hasArchive = existsSync(flags.archive ?? defaultArchivePath());
  const all = hasArchive
    ? withArchive('studies', flags.archive, ({ studies }) => studies.list())
    : [];
  const rows = all.map(({ id, title, clips, judges }) =>
    [id, shortened(title), clips, judges].map(String),
  );
  if (flags.json) printJson(all);
  else if (all.length > 0) printLine(formatTable([['Study', 'Title', 'Clips', 'Judges'], ...rows]));
  else printLine('The archive holds no studies yet. Build one in the Study workspace.');
}

function idOf(name: string): number {
  const [, id] = /^(?:study:)?(\d{1,15})$/.exec(name) ?? [];
  if (id) return Number(id);
  throw new InputError(
    `Cannot read "${name}". Write study:ID, with an id from "espalier study list".`,
  );
}

function scoreFile(path: string): StudyScore {
  const { clips, warnings } = readTally(files.read(path, 'tally'));
  for (const warning of warnings) console.error(`${path}: warning: ${warning}`);
  return scoreStudy(clips);
}

function playerRow({ name, votes, chances, humanness, low, high, passes }: PlayerScore): string[] {
  if (humanness === null || low === null || high === null)
    return [shortened(name), '', '', 'no clip counts'];
  const interval = `${percent(low)} to ${percent(high)}`;
  return [
    shortened(name),
    String(votes),
    String(chances),
    percent(humanness),
    interval,
    passes ? 'yes' : 'no',
  ];
}

function formatScore({ judges, players, clips, bias }: StudyScore): string {
  const playerHeading = [
    'Player',
    'Votes',
    'Out of',
    'Humanness',
    '95% interval',
    `Reaches ${100 * PASS_MARK}%`,
  ];
  const clipRows = clips.map(({ clip, firstPlayer, secondPlayer, votes, isDropped }) => [
    `${shortened(clip, 12)}: ${shortened(firstPlayer)}, ${shortened(secondPlayer)}`,
    ...ANSWERS.map((answer) => String(votes[answer])),
    isDropped ? 'dropped' : '',
  ]);
  const dropped = clips.filter(({ isDropped }) => isDropped).length;
  return [
    `${counted(judges, 'judge')}, ${counted(clips.length, 'clip')}`,
    formatTable(alignedRight([playerHeading, ...players.map(playerRow)])),
    formatTable(
      alignedRight([['Clip', ...ANSWERS.map((answer) => ANSWER_LABELS[answer])], ...clipRows]),
    ),
    `${dropped === 0 ? 'No clip' : counted(dropped, 'clip')} dropped for over ${MOST_NO_SENSE}% "makes no sense".\n${describeBias(bias)}`,
  ].join('\n\n');
}
