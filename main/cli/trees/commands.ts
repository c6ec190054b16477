import { type Command, Option } from 'commander';

import { USUAL_FINDINGS } from '#core/analysis/probe';
import { LIMITS } from '#core/limits';

import { between, FLAGS, ITS_SCENARIO, TREE_HELP } from '../flags';
import type { ExplainFlags } from './explain';
import type { ProbeFlags } from './probe';
import type { TestFlags } from './test';

/** The commands that look into what a tree does. */
export function addInspectingCommands(program: Command): void {
  program
    .command('test')
    .description('run the tests of trees, and exit 1 if one fails')
    .argument('[path...]', 'trees, their .tests files, or folders to search (default: this folder)')
    .option('--junit <file>', 'also write the results as JUnit XML')
    .addOption(FLAGS.json())
    .action(async (paths: string[], _flags, command: Command) =>
      (await import('./test')).test(paths, command.optsWithGlobals<TestFlags>()),
    );

  program
    .command('explain')
    .description('say in words what a tree does, and how often')
    .argument('<tree>', TREE_HELP)
    .addOption(
      new Option('--no-shares', 'play nothing, and give only the words').conflicts([
        'scenario',
        'episodes',
        'team',
      ]),
    )
    .addOption(FLAGS.scenario(ITS_SCENARIO))
    .addOption(FLAGS.xmlWorld())
    .addOption(FLAGS.episodes('how many to count over'))
    .addOption(FLAGS.seed())
    .addOption(FLAGS.team())
    .addOption(FLAGS.json())
    .action(async (path: string, _flags, command: Command) =>
      (await import('./explain')).explain(path, command.optsWithGlobals<ExplainFlags>()),
    );

  program
    .command('probe')
    .description('find the maps or settings on which a tree does worst')
    .argument('<tree>', TREE_HELP)
    .addOption(FLAGS.scenario(ITS_SCENARIO))
    .addOption(
      new Option('--count <n>', 'the most to find')
        .argParser(between(1, LIMITS.findings))
        .default(USUAL_FINDINGS),
    )
    .option('--out <folder>', 'save each as a scenario file')
    .addOption(FLAGS.xmlWorld())
    .addOption(FLAGS.episodes('how many fresh ones score each finding'))
    .addOption(FLAGS.seed())
    .addOption(FLAGS.team())
    .addOption(FLAGS.json())
    .action(async (path: string, _flags, command: Command) =>
      (await import('./probe')).probe(path, command.optsWithGlobals<ProbeFlags>()),
    );
}
