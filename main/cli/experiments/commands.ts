import { type Command, Option } from 'commander';

import { collect, FLAGS, RepeatableOption, wholeNumber } from '../flags';
import type { ExperimentFlags } from './experiment';
import type { ReproduceFlags } from './reproduce';

/** Flags that win over an experiment file. Each value goes by its setting's key. */
function withOverrides(command: Command): Command {
  const episodes = new Option('--episodes <n>', "fresh episodes for each champion's score");
  return command
    .option('--budget <episodes>', "for each run, in place of the file's", wholeNumber)
    .option('--generations <n>', 'how many, in place of a budget', wholeNumber)
    .option('--population <n>', 'individuals in a generation', wholeNumber)
    .addOption(
      Object.assign(episodes, { attributeName: () => 'championEpisodes' }).argParser(wholeNumber),
    )
    .option('--seed <n>', 'the random seed of the first repeat', wholeNumber)
    .option('--again', 'start afresh, though the archive has these runs')
    .addOption(FLAGS.redis())
    .addOption(FLAGS.json());
}

export function addExperimentCommands(program: Command): void {
  withOverrides(
    program
      .command('experiment')
      .description('run factors × repeats, or go on with them, and compare the groups')
      .argument('<file>', 'an experiment file or a record, or experiment:ID from the archive')
      .option('--out <folder>', 'save its figures, its tables and its record there')
      .option('--dry-run', 'only check the file, and list its groups')
      .option('--repeats <n>', 'how many runs each group has', wholeNumber),
  ).action(async (name: string, _flags, command: Command) =>
    (await import('./experiment')).experiment(name, command.optsWithGlobals<ExperimentFlags>()),
  );

  program
    .command('experiments')
    .description('list the experiments in the archive, newest first')
    .addOption(FLAGS.json())
    .action(async (_flags, command: Command) =>
      (await import('./experiment')).listExperiments(command.optsWithGlobals()),
    );

  withOverrides(
    program
      .command('reproduce')
      .description("run the thesis's 11 experiments, and print their table")
      .addOption(
        new RepeatableOption(
          '--preset <name>',
          'default or thesis; give both to compare them',
          collect,
        ),
      ),
  ).action(async (_flags, command: Command) =>
    (await import('./reproduce')).reproduce(command.optsWithGlobals<ReproduceFlags>()),
  );
}
