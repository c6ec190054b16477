import { ArrowDown, ArrowUp, LoaderCircle, X } from 'lucide-react';
import { Fragment, type ReactNode, useEffect, useMemo, useState } from 'react';

import { sum } from '#core/analysis/moments';
import { required } from '#core/errors';
import { costSign, measureLabel, outcomesOf, type World } from '#core/worlds/world';

import { CommandButton } from '../../commands/controls';
import { BENCH_COMMAND } from '../../state/bench';
import { DISTRUST_COMMAND } from '../../state/consent';
import { type OpenDocument, whyUnplayable } from '../../state/documents/document';
import { documentWithId } from '../../state/documents/store';
import { awaitsImport } from '../../state/played';
import { usePreferences } from '../../state/preferences';
import { useScenarios } from '../../state/scenarios';
import {
  cancelTest,
  requestFor,
  retest,
  sameRequest,
  type Score,
  TEST_COMMANDS,
  type TestRequest,
  useTests,
  useWatching,
  watch,
} from '../../state/tests';
import { failureTitle, useWorldState, type WorldState } from '../../state/worlds';
import { IconButton } from '../../ui/Button';
import { fitnessText } from '../../ui/figures';
import { CodeFault, Empty } from '../../ui/notices';
import { VirtualList } from '../../ui/VirtualList';
import { EpisodeFields, ScenarioSelect } from '../pickers/ScenarioSelect';
import { Failed } from './Failed';
import { OutcomeMark, ScoreView } from './ScoreView';
import { WarningsButton } from './WarningsButton';

interface Order {
  readonly by: 'number' | 'outcome' | 'fitness';
  readonly reversed: boolean;
}

const TONE_RANKS = { good: 0, even: 1, bad: 2 };

/** The episodes' indexes, the worst first unless reversed. Outcomes without a tone are listed from the best. */
function sortedEpisodes(
  episodes: Score['episodes'],
  { by, reversed }: Order,
  world: World,
  better: 'lower' | 'higher',
): number[] {
  const ranked = world.measures.toSorted(
    (a, b) => TONE_RANKS[a.tone ?? 'even'] - TONE_RANKS[b.tone ?? 'even'],
  );
  const rankOf = (key: string): number => ranked.findIndex((measure) => measure.key === key);
  const sorted = episodes
    .map(({ fitness, outcomes }, index) => ({
      index,
      outcome: by === 'outcome' ? sum(outcomes.map(rankOf)) : 0,
      badness: by === 'number' ? 0 : costSign(better) * fitness,
    }))
    .toSorted((a, b) => b.outcome - a.outcome || b.badness - a.badness)
    .map(({ index }) => index);
  return reversed ? sorted.toReversed() : sorted;
}

interface EpisodeListProps {
  readonly documentId: string;
  readonly score: Score;
}

/** Choosing an episode plays it. */
function EpisodeList({ documentId, score }: EpisodeListProps): ReactNode {
  const { episodes } = score;
  const { world, better } = score.scenario;
  const watching = useWatching(documentId);
  const watched = watching?.staged ? undefined : watching?.episode;
  const [order, setOrder] = useState<Order>({ by: 'number', reversed: false });
  const sorted = useMemo(
    () => sortedEpisodes(episodes, order, world, better),
    [episodes, order, world, better],
  );
  const heading = (by: Order['by'], label: string, align = ''): ReactNode => (
    <button
      type="button"
      className={`row sort ${align}`}
      aria-label={`Sort by ${by}`}
      title={by === 'number' ? undefined : 'Sort, the worst first'}
      onClick={() => setOrder({ by, reversed: order.by === by && !order.reversed })}
    >
      {label}
      {order.by === by && by !== 'number' && (order.reversed ? <ArrowUp /> : <ArrowDown />)}
    </button>
  );
  const hasOutcomes = outcomesOf(world).length > 0;
  const labelOf = (key: string): string => measureLabel(world, key);
  const row = (place: number): ReactNode => {
    const index = sorted[place] ?? 0;
    const { outcomes = [], fitness, turns } = episodes[index] ?? {};
    const distinct = hasOutcomes ? [...new Set(outcomes)] : [];
    return (
      <>
        <span className="faint">{index + 1}</span>
        <span className="row outcomes" title={outcomes.map(labelOf).join(', ')}>
          {distinct.map((key) => (
            <Fragment key={key}>
              <OutcomeMark world={world} outcome={key} />
              {distinct.length === 1 ? (
                <span className="ellipsis">{labelOf(key)}</span>
              ) : (
                outcomes.filter((other) => other === key).length
              )}
            </Fragment>
          ))}
        </span>
        <span className="right">{fitnessText(fitness)}</span>
        <span className="right soft">{turns}</span>
      </>
    );
  };
  return (
    <div className="episodes column" data-outcomes={hasOutcomes}>
      <div className="list-head episode-row">
        {heading('number', '#')}
        {hasOutcomes ? heading('outcome', 'Outcome') : <span />}
        {heading('fitness', 'Fitness', 'right')}
        <span className="right">Turns</span>
      </div>
      <VirtualList
        label="Episodes"
        count={episodes.length}
        rowHeight={23}
        rowClass="episode-row"
        key={`${order.by} ${order.reversed}`}
        selected={watched === undefined ? undefined : sorted.indexOf(watched)}
        onSelect={(place) => watch(documentId, { episode: sorted[place] ?? 0 })}
        renderRow={row}
      />
    </div>
  );
}

const RETEST_DELAY = 250;

function useRetest(id: string, request: TestRequest | undefined): void {
  const { program, scenario, episodes, seed } = request ?? {};
  useEffect(() => {
    const check = (): void => {
      const document = documentWithId(id);
      const { score, running, failed, isWaiting } = useTests.getState()[id] ?? {};
      if (!document) return;
      if (awaitsImport(document.parsed)) return void (timer = setTimeout(check, RETEST_DELAY));
      const last = failed ?? score?.request;
      const outdated = last && !sameRequest(last, requestFor(document));
      if (running ?? isWaiting ?? outdated) void retest(document);
    };
    let timer = setTimeout(check, RETEST_DELAY);
    return () => clearTimeout(timer);
  }, [id, program, scenario, episodes, seed]);
}

interface TestPaneProps {
  readonly document: OpenDocument;
  /** More buttons for its header. */
  readonly children?: ReactNode;
}

export function TestPane({ document, children }: TestPaneProps): ReactNode {
  const state = useWorldState(document.shown);
  if (state.world)
    return (
      <Tests document={document} world={state.world} state={state}>
        {children}
      </Tests>
    );
  return (
    <section className="pane test" aria-label="Test results">
      <Empty title="Nothing here can play this tree" advice={state.reason}>
        <CommandButton command={BENCH_COMMAND} label="Tick it on the bench" look="plain" />
      </Empty>
    </section>
  );
}

const UNTESTED =
  'Test plays the tree on this scenario. From then on, the score follows your edits.';

const ADVICE: Partial<Record<WorldState['standing'], string>> = {
  example: 'Test copies this example to a folder of yours, and plays it there.',
  untrusted: 'Nothing has run yet. Test asks before it starts the simulator.',
  opening: 'A few episodes of random trees show what it measures.',
};

interface TestsProps extends TestPaneProps {
  readonly world: World;
  readonly state: WorldState;
}

function Tests({ document, world, state, children }: TestsProps): ReactNode {
  const { standing, reason, status } = state;
  const { id, parsed } = document;
  // `requestFor` reads the scenario, the episodes and the seed, so a change to any must redraw this.
  const { scenario } = useScenarios(world).chosen;
  usePreferences();
  const { score, running, error, point, failed, faultyEpisode } =
    useTests((tests) => tests[id]) ?? {};
  const request = requestFor(document);
  const stale = score !== undefined && !sameRequest(score.request, request);
  const hasFailed = standing === 'failed' || error !== undefined;
  useRetest(id, request);

  return (
    <section className="pane test" aria-label="Test results">
      <header className="pane-header">
        <CommandButton command={TEST_COMMANDS.test} label="Test" look="plain" />
        <ScenarioSelect world={world} width={124} />
        <EpisodeFields world={world} />
        <span className="grow" />
        {world.version && <WarningsButton warnings={scenario.warnings} />}
        {stale && !hasFailed && (
          <span
            className="badge warn"
            title={
              whyUnplayable(parsed) ??
              reason ??
              'The tree, its world or the settings have changed since this score.'
            }
          >
            Out of date
          </span>
        )}
        {(running ?? standing === 'opening') && (
          <LoaderCircle className="spin soft" aria-label="Testing" />
        )}
        {running && <IconButton icon={X} label="Cancel the test" onClick={() => cancelTest(id)} />}
        {status?.isTrusted && <CommandButton command={DISTRUST_COMMAND} />}
        {children}
      </header>
      {standing === 'failed' ? (
        <CodeFault title={failureTitle(state)} message={required(reason)} />
      ) : error !== undefined ? (
        <Failed
          document={document}
          error={error}
          point={point}
          request={failed}
          faulty={faultyEpisode ?? undefined}
        />
      ) : score ? (
        <div className="test-results" data-stale={stale}>
          <div className="scroll">
            <ScoreView
              world={score.scenario.world}
              better={score.scenario.better}
              played={`${score.scenario.name}, seed ${score.request.seed}`}
              summary={score.summary}
              before={score.before}
            />
          </div>
          <EpisodeList documentId={id} score={score} />
        </div>
      ) : (
        <Empty
          title={
            standing === 'opening'
              ? 'Starting the simulator…'
              : running
                ? 'Testing…'
                : 'Not tested yet'
          }
          advice={whyUnplayable(parsed) ?? ADVICE[standing] ?? UNTESTED}
        />
      )}
    </section>
  );
}
