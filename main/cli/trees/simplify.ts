import { InputError } from '#core/errors';
import { isArchiveName } from '#core/evolution/archive-name';
import { runnable, type TreeDocument } from '#core/language/checking/document';
import { verified } from '#core/language/edits/verify';
import { applyCuts } from '#core/simplify/measured/cuts';
import { type Pruning, verdictOf, VERDICTS } from '#core/simplify/measured/prune';
import {
  ownDefinesOf,
  type Proposal,
  proposalOf,
  rewriteDocumentAsSelect,
  simplifyDocument,
  type TextPosition,
  writtenText,
} from '#core/simplify/proposal';
import { counted, grouped } from '#core/wording';
import { parseTreeFile } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';

import { teamFrom, testOn } from '../../evaluation/test';
import { testsBeside } from '../../service/files/tests';
import { importedForPlay } from '../../service/files/worlds';
import type { PlayFlags } from '../flags';
import {
  assertIsFile,
  assertWorldIsUsed,
  files,
  type NamedTree,
  readScenario,
  readTree,
  worldsFor,
} from '../io/inputs';
import { usingUntilInterrupted } from '../io/interrupt';
import { print, save } from '../io/output';
import { withProgress } from '../io/progress';
import { formatFitnesses, printJson, summaryJson } from '../io/report';

export interface SimplifyFlags extends PlayFlags {
  readonly write?: boolean;
  readonly prune?: boolean;
  readonly select?: boolean;
  readonly tests?: boolean;
}

export async function simplify(path: string, flags: SimplifyFlags): Promise<void> {
  if (flags.write) assertIsFile(path);
  assertWorldIsUsed([path], flags);
  const read = await readTree(path, flags);
  const needsImport = read.document.xml && (flags.prune === true || flags.select === true);
  const tree = needsImport ? { document: await importOf(read.document, flags) } : read;
  const { document } = tree;
  if (flags.prune) return prune(path, tree, flags);
  const proposal = (flags.select ? rewriteDocumentAsSelect : simplifyDocument)(document);
  deliver(document, proposal, flags, { mode: flags.select ? 'select' : 'exact' });
}

/** Pruning and `Select` work on our language, so their lines and their result are those of the import. */
async function importOf(xml: TreeDocument, flags: SimplifyFlags): Promise<TreeDocument> {
  const { file } = xml.source;
  if (flags.write) {
    throw new InputError(
      `${file} is XML, and this result is a tree file. Leave --write out to print it.`,
    );
  }
  const document = await importedForPlay(files, xml, flags.world);
  if (!flags.json)
    console.error(`The result is a tree file. Lines are those of "espalier import ${file}".`);
  return document;
}

async function prune(
  path: string,
  { document, evolvedOn }: NamedTree,
  flags: SimplifyFlags,
): Promise<void> {
  const team = teamFrom(document, flags.team);
  const scenario = readScenario(await worldsFor(flags).of(team), flags.scenario, evolvedOn);
  // A lone tree is pruned once, however many members use it.
  const test = testOn(scenario, runnable(document), flags);
  const tests =
    flags.tests && !isArchiveName(path)
      ? await testsBeside(files, path, scenario.world)
      : undefined;
  const request = { ...test, defines: ownDefinesOf(document), team: team.trees.length, tests };

  const [{ Pool }, { pruned, pruneOnPool }] = await Promise.all([
    import('../../evaluation/pool'),
    import('../../evaluation/prune'),
  ]);
  const pool = new Pool(flags.workers);
  await usingUntilInterrupted(pool, async () => {
    const pruning = await withProgress((onProgress) =>
      pruned(pruneOnPool(pool, request), onProgress),
    );
    const { cuts, before, after, difference } = pruning;
    deliver(document, proposalOf(document, applyCuts(document, cuts)), flags, {
      mode: 'prune',
      scenario: scenario.name,
      before: summaryJson(before),
      after: summaryJson(after),
      difference,
    });
    if (!flags.json) console.error(describeFitness(scenario, pruning));
  });
}

function deliver(
  document: TreeDocument,
  proposal: Proposal,
  flags: SimplifyFlags,
  figures: object,
): void {
  const { file } = document.source;
  const { change, text, nodes, written, steps, notes } = proposal;
  // A rewrite as Select adds nodes, which can take a file past a limit.
  verified(document, change, (after) => parseTreeFile({ file, text: after }, files.readUsed));
  if (flags.write && change.length > 0) {
    if (files.read(file, 'tree').text !== document.source.text) {
      throw new InputError(`${file} changed meanwhile, so it was not written.`);
    }
    save(file, text, { inPlace: file });
  }
  if (flags.json) return printJson({ ...figures, text, nodes, written, steps, notes });
  if (!flags.write) print(text);

  const at = ({ line, column }: TextPosition): string => `${file}:${line}:${column}:`;
  const asWritten = writtenText(proposal);
  const aside = asWritten ? ` (${asWritten})` : '';
  const outcome =
    steps.length === 0
      ? `Nothing to change in ${counted(nodes.before, 'node')}${aside}.`
      : `${counted(nodes.before, 'node')} became ${grouped(nodes.after)}${aside}, in ${counted(steps.length, 'step')}.`;
  const lines = [
    ...steps.map((step) => `${at(step)} ${step.rule}: ${step.reason}`),
    ...notes.map((note) => `${at(note)} left alone: ${note.reason}`),
    outcome,
  ];
  console.error(lines.join('\n'));
}

function describeFitness(scenario: Scenario, { before, after, difference }: Pruning): string {
  const [from, to, mean, low, high] = formatFitnesses(
    before.fitness,
    after.fitness,
    difference.mean,
    difference.low,
    difference.high,
  );
  const setting = `${scenario.name}, ${counted(before.episodes, 'fresh episode')}`;
  return [
    `Fitness ${from} before and ${to} after (${setting}; ${scenario.better} is better).`,
    `Paired difference ${mean} (95% interval ${low} to ${high}): ${VERDICTS[verdictOf(scenario, difference)]}.`,
  ].join('\n');
}
