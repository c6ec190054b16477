import { type Command, InvalidArgumentError } from 'commander';

import type { EvolveFlags, ResumeFlags } from './evolve';
import { FLAGS, wholeNumber } from './flags';
import type { ReproduceFlags } from './reproduce';
import type { WorkerFlags } from './worker';

const FROM_HELP = 'a file, run:ID or run:ID/GENERATION/SLOT (repeatable)';

export function addEvolutionCommands(program: Command): void {
  program
    .command('evolve')
    .description('evolve trees, and archive the run')
    .option('--run <file>', 'a run file, which can give every setting; flags win over it')
    .addOption(FLAGS.scenario())
    .option('--also-train-on <scenario>', 'share the episodes with this too (repeatable)', collect)
    .option('--test-on <scenario>', 'score the champion on this too (repeatable)', collect)
    .option('--preset <name>', 'the search: default or thesis')
    .option(
      '--search <setting=value>',
      "one of the preset's own settings (repeatable)",
      collectDial,
    )
    .option('--functions <set>', 'what to build from: all, thesis, or names with commas')
    .option('--population <n>', 'individuals in a generation', wholeNumber)
    .option('--generations <n>', 'how many, counting the first', wholeNumber)
    .option('--budget <episodes>', 'the most that the generations may play', wholeNumber)
    .option('--episodes <n>', "fresh episodes for the champion's score", wholeNumber)
    .option('--from <tree>', `a seed: ${FROM_HELP}`, collect)
    .option('--name <text>', 'what the archive calls the run')
    .option('--repeats <n>', 'how many runs, on consecutive seeds', wholeNumber)
    .option('--seed <n>', 'decides everything random (default: 1)', wholeNumber)
    .addOption(FLAGS.team())
    .option('--shared-tree', 'every member of the team has the same tree')
    .addOption(FLAGS.redis())
    .addOption(FLAGS.out())
    .addOption(FLAGS.json())
    .action(async (_flags, command: Command) =>
      (await import('./evolve')).evolve(command.optsWithGlobals<EvolveFlags>()),
    );

  program
    .command('resume')
    .description('go on with a run from its last generation')
    .argument('<run>', 'its id', (text) => wholeNumber(text.replace(/^run:/i, '')))
    .option('--extend <n>', 'plan this many more generations', wholeNumber)
    .option('--from <tree>', `add a tree: ${FROM_HELP}`, collect)
    .addOption(FLAGS.redis())
    .addOption(FLAGS.out())
    .addOption(FLAGS.json())
    .action(async (id: number, _flags, command: Command) =>
      (await import('./evolve')).resume(id, command.optsWithGlobals<ResumeFlags>()),
    );

  program
    .command('reproduce')
    .description("run the thesis's 11 experiments, and print their table")
    .option('--preset <name>', 'default or thesis; give both to compare them', collect)
    .option('--budget <episodes>', 'for each run (default: 640000)', wholeNumber)
    .option('--population <n>', 'individuals in a generation', wholeNumber)
    .option('--generations <n>', 'how many, in place of a budget', wholeNumber)
    .option('--episodes <n>', "fresh episodes for each champion's score", wholeNumber, 2000)
    .addOption(FLAGS.seed())
    .addOption(FLAGS.redis())
    .addOption(FLAGS.json())
    .action(async (_flags, command: Command) =>
      (await import('./reproduce')).reproduce(command.optsWithGlobals<ReproduceFlags>()),
    );

  program
    .command('worker')
    .description("simulate for other machines' runs, until interrupted")
    .requiredOption('--redis <url>', 'the Redis that those runs use')
    .option('--name <text>', 'what messages call it (default: its host and process)')
    .action(async (_flags, command: Command) =>
      (await import('./worker')).work(command.optsWithGlobals<WorkerFlags>()),
    );
}

function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

function collectDial(
  text: string,
  earlier: Readonly<Record<string, number>> = {},
): Record<string, number> {
  const [, key, value] = /^\s*(\w+)\s*=\s*(\S+)\s*$/.exec(text) ?? [];
  if (key !== undefined && Number.isFinite(Number(value)))
    return { ...earlier, [key]: Number(value) };
  throw new InvalidArgumentError('It must be a name and a number, such as nodeLimit=40.');
}
