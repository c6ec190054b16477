import { type Command, InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';

import {
  RUN_SETTINGS,
  type RunSetting,
  SETTING_KEYS,
  type SettingKey,
  TUNING_DEFAULTS,
  TUNING_SETTINGS,
} from '#core/evolution/run-settings';
import type { LockChange } from '#core/evolution/tuning/locks';

import { collect, FLAGS, RepeatableOption, TREE_HELP, wholeNumber } from '../flags';
import type { EvolveFlags, ResumeFlags, TuneFlags } from './evolve';
import type { WorkerFlags } from './worker';

/** The flag of a run's setting. Its value goes by the setting's own key, as in a run file. */
function flagOf(key: SettingKey, otherUsual?: string | number): Option {
  const { flag, help, range, schema, usual }: RunSetting = RUN_SETTINGS[key];
  const unlessGiven = otherUsual ?? usual;
  const description = unlessGiven === undefined ? help : `${help} (default: ${unlessGiven})`;
  if (key === 'search') return new RepeatableOption(flag, description, collectSearchValue);
  const named = { attributeName: () => key };
  if ((schema instanceof z.ZodReadonly ? schema.unwrap() : schema) instanceof z.ZodArray)
    return Object.assign(new RepeatableOption(flag, description, collect), named);
  const option = Object.assign(new Option(flag, description), named);
  if (range) return option.argParser(wholeNumber);
  return option.isBoolean() ? option : option.argParser((text) => schema.parse(text));
}

function withOptions(command: Command, options: readonly Option[]): Command {
  return options.reduce((each, option) => each.addOption(option), command);
}

const lockFlag = (unlessGiven: string): Option =>
  new RepeatableOption(
    '--lock <gene[=value]>',
    `hold a gene at ${unlessGiven}, or this one`,
    collectLock,
  );

const outFlag = (): Option => FLAGS.out('save the champion as a tree file');

export function addEvolutionCommands(program: Command): void {
  withOptions(
    program.command('evolve'),
    SETTING_KEYS.map((key) => flagOf(key)),
  )
    .description('evolve trees, and archive the run')
    .option(
      '--world <name|file>',
      "a built-in world or your own vocabulary (default: the first seed's, or left4sim)",
    )
    .option('--run <file>', 'a run file, which can give every setting; flags win over it')
    .addOption(FLAGS.noTests())
    .addOption(FLAGS.redis())
    .addOption(outFlag())
    .addOption(FLAGS.json())
    .action(async (_flags, command: Command) =>
      (await import('./evolve')).evolve(command.optsWithGlobals<EvolveFlags>()),
    );

  withOptions(program.command('tune'), [
    ...TUNING_SETTINGS.map((key) => flagOf(key)),
    ...Object.entries(TUNING_DEFAULTS).map(([key, usual]) => flagOf(key as SettingKey, usual)),
  ])
    .description("tune a tree's params, and archive the run")
    .argument('<tree>', TREE_HELP)
    .option('--method <name>', 'steady-state (the default) or interactive')
    .option('--runs <n>', 'populations that steady state evolves apart (default: 10)', wholeNumber)
    .addOption(FLAGS.xmlWorld())
    .addOption(FLAGS.noTests())
    .addOption(lockFlag('its value'))
    .addOption(
      new RepeatableOption(
        '--pause-at <n,...>',
        'pause after so many generations, for "resume"',
        collectPauses,
      ),
    )
    .addOption(FLAGS.redis())
    .addOption(outFlag())
    .addOption(FLAGS.json())
    .action(async (path: string, _flags, command: Command) =>
      (await import('./evolve')).tune(path, command.optsWithGlobals<TuneFlags>()),
    );

  program
    .command('resume')
    .description('go on with a run from its last generation')
    .argument('<run>', 'its id', (text) => wholeNumber(text.replace(/^run:/i, '')))
    .option('--world <file>', "where the run's own world now is, if it has moved")
    .option('--extend <n>', 'plan this many more generations', wholeNumber)
    .addOption(new RepeatableOption('--from <tree>', `add a tree: ${TREE_HELP}`, collect))
    .addOption(lockFlag("the best's value"))
    .addOption(new RepeatableOption('--unlock <gene>', 'let a gene be tuned again', collect))
    .option('--pick <place>', "the place in a tuning run's play-off that --out saves", wholeNumber)
    .addOption(FLAGS.redis())
    .addOption(outFlag())
    .addOption(FLAGS.json())
    .action(async (id: number, _flags, command: Command) =>
      (await import('./evolve')).resume(id, command.optsWithGlobals<ResumeFlags>()),
    );

  program
    .command('worker')
    .description("simulate for other machines' runs, until interrupted")
    .requiredOption('--redis <url>', 'the Redis that those runs use')
    .addOption(
      new RepeatableOption(
        '--world <file>',
        "also serve runs in your own world, from this machine's copy",
        collect,
      ),
    )
    .option('--name <text>', 'what messages call it (default: its host and process)')
    .action(async (_flags, command: Command) =>
      (await import('./worker')).work(command.optsWithGlobals<WorkerFlags>()),
    );
}

/** Other decimals are either clear, or refused where a whole number is wanted. */
function assertUnambiguous(number = ''): void {
  if (/^[1-9]\d{0,2}\.000$/.test(number))
    throw new InvalidArgumentError(`Write ${Number(number)} or ${number.replace('.', '')}.`);
}

function collectLock(text: string, earlier: readonly LockChange[] = []): LockChange[] {
  const [, gene, value] = /^\s*([^\s=]+)\s*(?:=\s*(\S+)\s*)?$/.exec(text) ?? [];
  assertUnambiguous(value);
  if (earlier.some((lock) => lock.gene.toLowerCase() === gene?.toLowerCase()))
    throw new InvalidArgumentError(`${gene} is locked twice.`);
  if (gene !== undefined && value === undefined) return [...earlier, { gene }];
  if (gene !== undefined && Number.isFinite(Number(value)))
    return [...earlier, { gene, value: Number(value) }];
  throw new InvalidArgumentError(
    'It must be a gene, with or without a value: lowAmmo or lowAmmo=5.',
  );
}

function collectPauses(text: string, earlier: readonly number[] = []): number[] {
  return [...earlier, ...text.split(',').map((each) => wholeNumber(each.trim()))];
}

function collectSearchValue(
  text: string,
  earlier: Readonly<Record<string, number>> = {},
): Record<string, number> {
  const [, key, value] = /^\s*(\w+)\s*=\s*(\S+)\s*$/.exec(text) ?? [];
  assertUnambiguous(value);
  if (key === undefined || !Number.isFinite(Number(value)))
    throw new InvalidArgumentError('It must be a name and a number, such as nodeLimit=40.');
  if (Object.hasOwn(earlier, key) && earlier[key] !== Number(value))
    throw new InvalidArgumentError(`${key} is given two values.`);
  return { ...earlier, [key]: Number(value) };
}
