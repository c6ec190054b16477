import { type Command, InvalidArgumentError, Option } from 'commander';

import { decimalValue } from '#core/language/syntax/syntax';

import { FLAGS, ITS_SCENARIO, type PlayFlags, TREE_HELP } from '../flags';

export interface BalanceFlags extends PlayFlags {
  readonly target: { readonly measure: string; readonly value: number };
  readonly vary: { readonly setting: string; readonly low: number; readonly high: number };
  readonly tolerance?: number;
  readonly out?: string;
}

function numberIn(text = ''): number | undefined {
  const value = decimalValue(text.trim());
  return Number.isFinite(value) ? value : undefined;
}

/** A number, or a percentage. */
function shareIn(text = ''): number | undefined {
  if (!text.trim().endsWith('%')) return numberIn(text);
  const percent = numberIn(text.trim().slice(0, -1));
  return percent === undefined ? undefined : Number((percent / 100).toPrecision(12));
}

function target(text: string): BalanceFlags['target'] {
  const [, measure, written] = /^([^=]+)=([^=]*)$/.exec(text) ?? [];
  const value = shareIn(written);
  if (measure !== undefined && value !== undefined) return { measure, value };
  throw new InvalidArgumentError('It must be a measure, "=" and a number, such as escaped=0.5.');
}

function vary(text: string): BalanceFlags['vary'] {
  const [, setting, ...ends] = /^([^=]+)=([^:]*):([^:]*)$/.exec(text) ?? [];
  const [low, high] = ends.map(numberIn);
  if (setting !== undefined && low !== undefined && high !== undefined)
    return { setting, low, high };
  throw new InvalidArgumentError(
    'It must be a setting, "=" and two numbers, such as spawning.wave.zombies=0:20.',
  );
}

function tolerance(text: string): number {
  const value = shareIn(text);
  if (value !== undefined) return value;
  throw new InvalidArgumentError('It must be a number, such as 0.05 or 5%.');
}

export function addBalanceCommand(program: Command): void {
  program
    .command('balance')
    .description('fit a setting of a scenario so that a tree meets a target there')
    .argument('<tree>', TREE_HELP)
    .addOption(
      new Option('--target <measure=value>', 'the rate or mean that is wanted, such as escaped=0.5')
        .argParser(target)
        .makeOptionMandatory(),
    )
    .addOption(
      new Option(
        '--vary <field=low:high>',
        "a number of the scenario's file and its range, such as spawning.wave.zombies=0:20",
      )
        .argParser(vary)
        .makeOptionMandatory(),
    )
    .addOption(
      new Option(
        '--tolerance <n>',
        'how far from the target the result may be (default: 0.03 for a rate)',
      ).argParser(tolerance),
    )
    .addOption(FLAGS.out('save the balanced scenario'))
    .addOption(FLAGS.scenario(ITS_SCENARIO))
    .addOption(FLAGS.xmlWorld())
    .addOption(FLAGS.episodes('how many check the result', 'as many as the search needed'))
    .addOption(FLAGS.seed())
    .addOption(FLAGS.team())
    .addOption(FLAGS.json())
    .action(async (path: string, _flags, command: Command) =>
      (await import('./balance')).balance(path, command.optsWithGlobals<BalanceFlags>()),
    );
}
