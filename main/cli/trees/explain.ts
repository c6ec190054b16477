import type { Explained } from '#core/explain/explained';
import { shareText } from '#core/explain/explain';
import { counted } from '#core/wording';
import { whyNoSimulator } from '#core/worlds/registry';

import { withPool } from '../../evaluation/pool';
import { teamFrom, testOn } from '../../evaluation/test';
import { inWords } from '../../service/explaining';
import { playedFor } from '../../service/testing';
import type { PlayFlags } from '../flags';
import { assertWorldIsUsed, readPlayed, readScenario, readTree, worldsFor } from '../io/inputs';
import { untilInterrupted } from '../io/interrupt';
import { printLine } from '../io/output';
import { printJson, scenarioJson } from '../io/report';

export interface ExplainFlags extends PlayFlags {
  readonly shares: boolean;
}

export async function explain(path: string, flags: ExplainFlags): Promise<void> {
  assertWorldIsUsed([path], flags);
  const { document, evolvedOn } = await (flags.world === undefined ? readTree : readPlayed)(
    path,
    flags,
  );
  const played = await playedFor(document);
  const show = (trees: readonly Explained[], figures?: object, note?: string): void =>
    flags.json
      ? printJson({ trees, ...figures })
      : printLine([...trees.map(formatTree), note].filter(Boolean).join('\n\n'));
  if (!flags.shares || (whyNoSimulator(played) && flags.scenario === undefined))
    return show(await inWords(document));

  const program = teamFrom(played, flags.team);
  const scenario = readScenario(await worldsFor(flags).of(program), flags.scenario, evolvedOn);
  const test = testOn(scenario, program, flags);
  const { episodes, seed } = test;
  await untilInterrupted(async (signal) => {
    const trees = await withPool({ workers: flags.workers, signal }, (pool) =>
      inWords(document, { pool, test, signal }),
    );
    const note = `Each figure is a share of its decisions, in ${counted(episodes, 'episode')} of ${scenario.name}.`;
    show(trees, { ...scenarioJson(scenario), episodes, seed }, note);
  });
}

function formatTree(
  { id, lead, sentences, isCut }: Explained,
  place: number,
  all: readonly Explained[],
): string {
  const lines = sentences.map(({ text, label, depth, number, share }) => {
    const figure = share === undefined ? '' : `${shareText(share).padStart(5)}  `;
    return `${figure}${'   '.repeat(depth)}${lead ? `${number}. ` : ''}${label ? `${label}: ` : ''}${text}`;
  });
  return [
    all.length > 1 && (id ?? `Tree ${place + 1}`),
    lead,
    ...lines,
    lines.length === 0 && 'It has nothing that it can do, so it waits.',
    isCut && 'The rest is left out. Explain its subtrees one at a time.',
  ]
    .flatMap((line) => (line ? line.replaceAll(/\p{Cc}/gu, ' ') : []))
    .join('\n');
}
