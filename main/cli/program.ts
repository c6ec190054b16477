import { existsSync } from 'node:fs';

import { Command, Option } from 'commander';

import { InputError } from '#core/errors';
import { isArchiveName } from '#core/evolution/archive-name';
import { LIMITS } from '#core/limits';
import { nearestName } from '#core/wording';

import { description, version } from '../../package.json';
import { addBalanceCommand } from './balance/commands';
import { addExchangeCommands } from './exchange/commands';
import { addExperimentCommands } from './experiments/commands';
import {
  between,
  duration,
  expandWildcards,
  FLAGS,
  type HostFlags,
  ITS_SCENARIO,
  namedValues,
  type PlayFlags,
  refuseIdleFlags,
  refuseSecondValues,
  RepeatableOption,
  TREE_HELP,
} from './flags';
import { addEvolutionCommands } from './runs/commands';
import { addStudyCommands } from './study/commands';
import { addInspectingCommands } from './trees/commands';
import type { CompareFlags } from './trees/compare';
import type { EvalFlags } from './trees/eval';
import type { SimplifyFlags } from './trees/simplify';
import type { TickFlags } from './trees/tick';
import { addWorldCommands } from './worlds/commands';

/** Each command's code is imported only when it runs, which keeps start-up quick. */
export function createProgram(): Command {
  const program = new Command('espalier')
    .description(`${description}.\nWith no command, it opens the app.`)
    .usage('[options] [tree...]\n       espalier <command> [options]')
    .version(version)
    .helpCommand(true)
    .argument('[tree...]', `trees to open: ${TREE_HELP}`)
    .addOption(FLAGS.archive())
    .addOption(FLAGS.workers())
    .addOption(FLAGS.trust())
    .configureHelp({ showGlobalOptions: true })
    // A mistyped flag is quoted whole, and may be a URL with a password.
    .configureOutput({
      outputError: (text, write) => write(withOnlySlips(text).replace(/:\/\/.*@/, '://')),
    })
    .hook('preAction', (_program, command) => expandWildcards(command))
    .action(async (files: string[], { archive, workers, trust }: HostFlags) => {
      assertOpenable(files, program);
      if (trust) (await import('./worlds/trust')).trustHere();
      const { launch } = await import('../desktop/launch');
      await launch({ archivePath: archive, workers, files });
    });

  program
    .command('serve')
    .description('serve the app to a browser on this machine, and print its address')
    .argument('[tree...]', `trees to open: ${TREE_HELP}`)
    .addOption(FLAGS.port())
    .action(async (files: string[], _flags, command: Command) => {
      const { archive, workers, trust, port } = command.optsWithGlobals<
        HostFlags & { port?: number }
      >();
      if (trust) (await import('./worlds/trust')).trustHere();
      const { serve } = await import('../web/serve');
      await serve({ archivePath: archive, workers, port, files });
    });

  program
    .command('check')
    .description('report the problems in tree files')
    .argument('<tree...>', TREE_HELP)
    .action(async (names: string[], _flags, command: Command) =>
      (await import('./trees/check')).check(names, command.optsWithGlobals()),
    );

  program
    .command('fmt')
    .description('lay tree files out in the standard style')
    .argument('<tree...>', TREE_HELP)
    .option('--write', 'save the result instead of printing it')
    .action(async (names: string[], _flags, command: Command) =>
      (await import('./trees/check')).fmt(names, command.optsWithGlobals()),
    );

  program
    .command('simplify')
    .description('make a tree smaller without changing any episode')
    .argument('<tree>', TREE_HELP)
    .option('--write', 'save the result instead of printing it')
    .addOption(
      new Option('--select', 'instead, rewrite IfElse chains as Select and When').conflicts(
        'prune',
      ),
    )
    .option('--prune', 'instead, drop what makes no measurable difference on a scenario')
    .addOption(FLAGS.scenario(ITS_SCENARIO))
    .addOption(FLAGS.episodes('how many decide each cut of --prune'))
    .addOption(FLAGS.noTests())
    .addOption(FLAGS.xmlWorld())
    .addOption(FLAGS.seed())
    .addOption(FLAGS.team())
    .addOption(FLAGS.json())
    .action(async (path: string, _flags, command: Command) => {
      const flags = command.optsWithGlobals<SimplifyFlags>();
      const idle = flags.prune ? [] : ['scenario', 'episodes', 'seed', 'team', 'tests'];
      if (!flags.prune && !flags.select) idle.push('world');
      refuseIdleFlags(
        command,
        idle,
        (flag) => `${flag} is for --prune. Without it, nothing is played.`,
      );
      await (await import('./trees/simplify')).simplify(path, flags);
    });

  program
    .command('tick')
    .description('tick a tree with no world, against stubs for its leaves')
    .argument('<tree>', TREE_HELP)
    .addOption(
      new Option('--ticks <n>', 'how many ticks').argParser(between(1, LIMITS.ticks)).default(10),
    )
    .addOption(
      new RepeatableOption(
        '--stub <name=answers>',
        "a leaf's answers to successive calls, round and round: S, F or R, or values such as 80,60",
        namedValues,
      ),
    )
    .addOption(new RepeatableOption('--set <var=value>', "a var's first value", namedValues))
    .addOption(
      new Option(
        '--period <time>',
        "the time between ticks, such as 100ms (default: a turn of the tree's world, or 100ms)",
      ).argParser(duration),
    )
    .addOption(
      new Option('--member <n>', "which of a team's trees (default: 1)").argParser(
        between(1, LIMITS.team),
      ),
    )
    .option('--tree <id>', "which of an XML file's trees (default: its main one)")
    .addOption(FLAGS.seed())
    .addOption(FLAGS.json())
    .action(async (path: string, _flags, command: Command) =>
      (await import('./trees/tick')).tick(path, command.optsWithGlobals<TickFlags>()),
    );

  program
    .command('log')
    .description("summarise a BehaviorTree.CPP program's recording, node by node")
    .argument('<file>', 'a .btlog that FileLogger2 wrote')
    .addOption(FLAGS.json())
    .action(async (path: string, _flags, command: Command) =>
      (await import('./trees/log')).summariseLog(path, command.optsWithGlobals()),
    );

  program
    .command('eval')
    .description('score a tree or a team')
    .argument('<tree>', TREE_HELP)
    .addOption(FLAGS.scenario(ITS_SCENARIO))
    .addOption(FLAGS.xmlWorld())
    .addOption(FLAGS.episodes('how many to play'))
    .addOption(FLAGS.results())
    .addOption(FLAGS.seed())
    .addOption(FLAGS.team())
    .addOption(FLAGS.json())
    .action(async (path: string, _flags, command: Command) =>
      (await import('./trees/eval')).evaluate(path, command.optsWithGlobals<EvalFlags>()),
    );

  program
    .command('compare')
    .description('score two to four trees or teams on the same seeds, the first against the rest')
    .argument('<tree...>', TREE_HELP)
    .addOption(FLAGS.scenario(ITS_SCENARIO))
    .addOption(FLAGS.xmlWorld())
    .addOption(FLAGS.episodes('how many each plays'))
    .option(
      '--lost',
      'list the episodes that the first wins and each other loses, by where they part',
    )
    .addOption(FLAGS.results())
    .addOption(FLAGS.seed())
    .addOption(FLAGS.team())
    .addOption(FLAGS.json())
    .action(async (paths: string[], _flags, command: Command) =>
      (await import('./trees/compare')).compare(paths, command.optsWithGlobals<CompareFlags>()),
    );

  program
    .command('round-robin')
    .description('play each of several trees against each other, on the same seeds')
    .argument('<tree...>', TREE_HELP)
    .addOption(FLAGS.scenario(ITS_SCENARIO))
    .addOption(FLAGS.xmlWorld())
    .addOption(FLAGS.episodes('how many each plays against each other'))
    .addOption(FLAGS.seed())
    .addOption(FLAGS.json())
    .action(async (paths: string[], _flags, command: Command) =>
      (await import('./trees/round-robin')).roundRobin(paths, command.optsWithGlobals<PlayFlags>()),
    );

  addInspectingCommands(program);
  addBalanceCommand(program);
  addEvolutionCommands(program);
  addExperimentCommands(program);
  addExchangeCommands(program);
  addStudyCommands(program);
  addWorldCommands(program);

  program
    .command('runs')
    .description('list the runs in the archive, newest first')
    .addOption(FLAGS.json())
    .action(async (_flags, command: Command) =>
      (await import('./runs/list')).listRuns(command.optsWithGlobals()),
    );

  program
    .command('examples')
    .description('copy the example trees and scenarios to a folder')
    .argument('[folder]', 'where to put them', 'examples')
    .action(async (folder: string) => (await import('./trees/examples')).copyExamples(folder));

  refuseSecondValues(program);
  return program;
}

/** Commander suggests whatever shares half of its letters, such as --repeats for --report. */
function withOnlySlips(error: string): string {
  return error.replace(
    /'([^']*)'\n\(Did you mean (?:one of )?(.*)\?\)/,
    (_, typed: string, offered: string) => {
      const nearest = nearestName(typed, offered.split(', '));
      return `'${typed}'${nearest ? `. Did you mean ${nearest}?` : ''}`;
    },
  );
}

/** A first word that is no file and does not look like one is a mistyped command. */
function assertOpenable(files: readonly string[], program: Command): void {
  const missing = files.find((file) => !isArchiveName(file) && !existsSync(file));
  if (missing === undefined) return;
  if (missing !== files[0] || /[./\\]/.test(missing)) {
    throw new InputError(`Cannot open ${missing}: there is no such file.`);
  }
  const nearest = nearestName(
    missing,
    program.commands.map((command) => command.name()),
  );
  const advice = nearest ? `Did you mean "${nearest}"?` : 'See "espalier --help".';
  throw new InputError(`Unknown command "${missing}". ${advice}`);
}
