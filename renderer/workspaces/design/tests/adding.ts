import { FITNESS, quantityText } from '#core/analysis/quantities';
import type { Summary } from '#core/analysis/summary';
import type { BenchReplay } from '#core/bench/replay';
import { InputError, required } from '#core/errors';
import type { Node } from '#core/language/program/node';
import type { Program } from '#core/language/program/program';
import { isActing, patternText } from '#core/testing/patterns';
import { situationAt } from '#core/testing/pins';
import { ticksOf } from '#core/testing/recordings';
import { pinText, rateText, recordingText, withTest } from '#core/testing/write';
import type { Act } from '#core/tracing/acts';
import { unfold } from '#core/tracing/unfold';
import { counted } from '#core/wording';
import { type Scenario, winsOf } from '#core/worlds/world';

import { useSession } from '../../../panes/debugger/session';
import type { OpenDocument } from '../../../state/documents/document';
import { documentWithId, selectedSite } from '../../../state/documents/store';
import { readTestsFile, scenarioNameFor, writeTestsFile } from '../../../state/testing/files';
import { windowRecorder } from '../../../state/testing/host';
import { ask, numberIn, showTextForm } from '../../../ui/dialogs';
import { saveAs } from '../saving';
import { showSideTab } from '../side/commands';

/** The tree's file, for which the user is asked if it has none yet. */
export async function pathForTests({ id, name, path }: OpenDocument): Promise<string | undefined> {
  if (path !== null) return path;
  const isSaved =
    (await ask(`Save ${name} first?`, "Tests are kept in a file beside the tree's own.", [
      'Save as…',
    ])) && (await saveAs(id));
  return (isSaved && documentWithId(id)?.path) || undefined;
}

async function addTest(
  document: OpenDocument,
  textFor: (path: string) => Promise<string> | string,
): Promise<void> {
  const path = await pathForTests(document);
  if (path === undefined) return;
  const test = await textFor(path);
  const before = await readTestsFile({ path, example: null });
  await writeTestsFile(path, before, withTest(before.text, test));
  showSideTab('tests');
}

/** Pins the turn on screen: what is done on it must be, or must not be, or else the selected action must be. */
export async function pinTurn(
  document: OpenDocument,
  wanted: 'does' | 'never' | 'selected',
): Promise<void> {
  const { session } = useSession.getState();
  if (!session?.episode || session.shown !== document.shown)
    throw new InputError('Watch an episode, and go to the turn, first.');
  const { episode, agent: member, playback } = session;
  const { turn } = playback;
  playback.seek(turn);
  const { situation, acts } = await situationAt(windowRecorder(), episode, { turn, member });
  const node = selectedSite(document)?.node;
  const act =
    wanted === 'selected'
      ? selectedAct(episode.program, node)
      : (acts.find(({ origins }) => node && origins.includes(node)) ?? required(acts[0]));
  const [sense, pattern] = [wanted === 'never' ? 'never' : 'does', patternText(act)] as const;
  const name = `${sense === 'never' ? 'Never' : 'Does'} ${pattern} on turn ${turn} of ${episode.scenario.name}`;
  await addTest(document, async (path) =>
    pinText({
      ...situation,
      name,
      sense,
      pattern,
      scenario: await scenarioNameFor(path, episode.scenario),
    }),
  );
}

function selectedAct(program: Program, selected: Node | undefined): Pick<Act, 'name' | 'node'> {
  const places = unfold(program).places.flat();
  const { node } = places.find(({ origins }) => selected && origins.includes(selected)) ?? {};
  if (node?.kind === 'call' && isActing(node.fn)) return { name: node.fn.name, node };
  throw new InputError(
    'Select the action or the task that it should do, and not a branch around it.',
  );
}

/** Keeps the bench's ticks, up to the one on screen or just past the last change. */
export function addRecording(
  document: OpenDocument,
  replay: BenchReplay,
  tick: number,
): Promise<void> {
  const { periodMs, member, changes } = replay.inputs;
  const ticks = ticksOf(replay, Math.max(1, tick, (changes.at(-1)?.tick ?? 0) + 1));
  if (ticks.length === 0)
    throw new InputError('The first tick stops with an error, so there is nothing to keep.');
  const { entries = [] } = document.shown.xml ?? {};
  const tree = entries.length > 1 ? entries[member]?.id : member;
  return showNamed(`${counted(ticks.length, 'tick')} on the bench`, (name) =>
    addTest(document, () => recordingText(name, { periodMs, tree }, ticks)),
  );
}

async function showNamed(usual: string, add: (name: string) => Promise<void>): Promise<void> {
  let name: string | undefined;
  await showTextForm({
    title: 'Keep these ticks as a test',
    detail: 'The same answers must then give the same calls, halts and statuses.',
    fields: { Name: usual },
    confirm: 'Add the test',
    onSubmit: (typed) => (name = typed('Name').trim() || usual),
  });
  if (name !== undefined) await add(name);
}

/** Asks how often the tree must win on a scenario, or where nothing counts as a win, what it must score. */
export async function addRate(
  document: OpenDocument,
  scenario: Scenario,
  { measures, fitness }: Summary,
): Promise<void> {
  const win = winsOf(scenario.world)[0];
  const side = win || scenario.better === 'higher' ? 'at-least' : 'at-most';
  const label = `${win ? `${win.label}, %` : 'Fitness'}, ${side.replace('-', ' ')}`;
  const usual = win
    ? String(5 * Math.floor(20 * (measures[win.key] ?? 0)))
    : quantityText(FITNESS, fitness);
  let bound: string | undefined;
  await showTextForm({
    title: `Test a rate on ${scenario.name}`,
    detail:
      'The test fails when the episodes show, beyond sampling error, that the tree falls short of this.',
    fields: { [label]: usual },
    confirm: 'Add the test',
    onSubmit(typed) {
      const number = numberIn(label, typed(label).replace('%', ''));
      if (win && !(number > 0 && number <= 100))
        throw new InputError('Give a percentage above 0 and up to 100.');
      bound = `${number}${win ? '%' : ''}`;
    },
  });
  if (bound === undefined) return;
  const test = {
    name: `${win?.label ?? 'Fitness'} ${side.replace('-', ' ')} ${bound} on ${scenario.name}`,
    measure: win?.key ?? FITNESS.key,
    side,
    bound,
  } as const;
  await addTest(document, async (path) =>
    rateText({ ...test, scenario: await scenarioNameFor(path, scenario) }),
  );
}
