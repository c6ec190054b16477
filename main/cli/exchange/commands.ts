import { type Command, InvalidArgumentError, Option } from 'commander';

import { EXPORT_FORMATS, TREE_KINDS } from '#core/formats/names';
import { listed } from '#core/wording';

import { FLAGS, RepeatableOption, TREE_HELP } from '../flags';
import type { ExportFlags } from './export';

export function addExchangeCommands(program: Command): void {
  program
    .command('import')
    .description('print a tree file made from another format, or add a run to the archive')
    .argument('<file>', "a JSON tree, BehaviorTree.CPP XML, ECJ's output, or an exported run")
    .addOption(
      new RepeatableOption(
        '--map <theirs=ours>',
        'read an unknown name as one of ours',
        collectNames,
      ),
    )
    .option(
      '--world <name|file>',
      "the trees' world or vocabulary file (default: the one that fits)",
    )
    .addOption(
      new Option(
        '--kind <name>',
        'the kind of tree that XML becomes (default: task, unless it loses nothing as an action tree)',
      ).choices(TREE_KINDS),
    )
    .addOption(FLAGS.out('save the tree file instead of printing it').conflicts('asRun'))
    .option('--as-run', "archive all of ECJ's individuals, scored again here")
    .addOption(FLAGS.scenario())
    .addOption(FLAGS.episodes('how many each individual plays', '25'))
    .addOption(FLAGS.seed('decides the episodes of --as-run'))
    .option('--name <text>', 'what the archive calls the run')
    .addOption(FLAGS.json())
    .action(async (path: string, _flags, command: Command) =>
      (await import('./import')).importFile(path, command),
    );

  program
    .command('export')
    .description('print a tree in another format, or a whole run')
    .argument('<tree>', TREE_HELP)
    .addOption(
      new Option('--format <name>', 'what to write; "run" is all of run:ID')
        .choices(FORMATS)
        .argParser(formatNamed)
        .makeOptionMandatory(),
    )
    .addOption(FLAGS.out('save the result instead of printing it'))
    .action(async (name: string, _flags, command: Command) =>
      (await import('./export')).exportFile(name, command.optsWithGlobals<ExportFlags>()),
    );
}

const FORMATS = [...EXPORT_FORMATS, 'run'] as const;

function formatNamed(text: string): ExportFlags['format'] {
  const name = text.toLowerCase();
  const format = name === 'xml' ? 'btcpp' : FORMATS.find((each) => each === name);
  if (format) return format;
  throw new InvalidArgumentError(`It must be ${listed(FORMATS, 'or')}.`);
}

type Mapping = readonly [theirs: string, ours: string];

/** Their names may hold anything, such as `<=`, and ours hold no `=` or comma. */
function collectNames(text: string, earlier: readonly Mapping[] = []): Mapping[] {
  const pairs = text.split(',').map((pair): Mapping => {
    const [, theirs, ours] = /^(\S+?)\s*=\s*([^\s=]+)$/.exec(pair.trim()) ?? [];
    if (theirs !== undefined && ours !== undefined) return [theirs, ours];
    throw new InvalidArgumentError('It must be their name and ours, such as Shoot=Attack.');
  });
  const all = [...earlier, ...pairs];
  const latest = new Map(all);
  const twice = all.find(([theirs, ours]) => latest.get(theirs) !== ours);
  if (twice) throw new InvalidArgumentError(`${twice[0]} is given two meanings.`);
  return all;
}
