import { type Command, Option } from 'commander';

import { FLAGS } from '../flags';

export function addStudyCommands(program: Command): void {
  const study = program.command('study').description('score Turing tests, and count their ballots');

  study
    .command('score')
    .description("give each player's humanness")
    .usage('[options] <tally>')
    // In `--csv votes.csv` the flag takes the file for its table, and `score` sorts that out.
    .argument('[tally]', 'a CSV file of votes for each clip, or study:ID')
    .addOption(FLAGS.json())
    .addOption(
      new Option('--csv [table]', 'print a table as CSV: players, clips or bias')
        .preset('players')
        .conflicts('json'),
    )
    .action(async (name: string | undefined, _flags, command: Command) =>
      (await import('./study')).score(name, command.optsWithGlobals()),
    );

  study
    .command('import')
    .description('count the ballots that judges sent back')
    .argument('<study>', 'study:ID')
    .argument('<ballot...>')
    .action(async (name: string, paths: string[], _flags, command: Command) =>
      (await import('./study')).importBallots(name, paths, command.optsWithGlobals()),
    );

  study
    .command('list')
    .description('list the studies in the archive, newest first')
    .addOption(FLAGS.json())
    .action(async (_flags, command: Command) =>
      (await import('./study')).list(command.optsWithGlobals()),
    );
}
