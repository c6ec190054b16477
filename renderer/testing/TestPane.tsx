import { CircleAlert, LoaderCircle, X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';

import { whyNoSimulator, worldOf } from '#core/worlds/registry';

import { CommandButton } from '../commands/CommandButton';
import type { OpenDocument } from '../documents/document';
import { documentWithId } from '../documents/store';
import { ScenarioSelect } from '../scenarios/ScenarioSelect';
import { useScenarios } from '../scenarios/store';
import { usePreferences } from '../shell/preferences';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { TEST_COMMANDS } from './commands';
import { EpisodeFields } from './EpisodeFields';
import { EpisodeList } from './EpisodeList';
import { whyUnplayable } from './playable';
import { ScoreView } from './ScoreView';
import { cancelTest, requestFor, runTest, sameRequest, type TestRequest, useTests } from './store';

const RETEST_DELAY = 250;

function useRetest(id: string, request: TestRequest | undefined): void {
  const { program, scenario, episodes, seed } = request ?? {};
  useEffect(() => {
    const timer = setTimeout(() => {
      const document = documentWithId(id);
      const { score, running } = useTests.getState()[id] ?? {};
      if (!document) return;
      const outdated = score && !sameRequest(score.request, requestFor(document));
      if (running ?? outdated) void runTest(document);
    }, RETEST_DELAY);
    return () => clearTimeout(timer);
  }, [id, program, scenario, episodes, seed]);
}

export function TestPane({ document }: { readonly document: OpenDocument }): ReactNode {
  const refusal = whyNoSimulator(document.shown);
  if (!refusal) return <Tests document={document} />;
  return (
    <section className="pane test" aria-label="Test results">
      <Empty title="Nothing here can play this tree" advice={refusal} />
    </section>
  );
}

function Tests({ document }: { readonly document: OpenDocument }): ReactNode {
  const { id, parsed, shown } = document;
  const world = worldOf(shown);
  // `requestFor` reads the scenario, the episodes and the seed, so a change to any must redraw this.
  useScenarios(world);
  usePreferences();
  const { score, running, error } = useTests((tests) => tests[id]) ?? {};
  const request = requestFor(document);
  const stale = score !== undefined && !sameRequest(score.request, request);
  useRetest(id, request);

  return (
    <section className="pane test" aria-label="Test results">
      <header className="pane-header">
        <CommandButton command={TEST_COMMANDS.test} label="Test" look="plain" />
        <ScenarioSelect world={world} width={124} />
        <EpisodeFields world={world} />
        <span className="grow" />
        {stale && (
          <span
            className="badge warn"
            title={
              whyUnplayable(parsed) ?? 'The tree or the settings have changed since this score.'
            }
          >
            Out of date
          </span>
        )}
        {running && <LoaderCircle className="spin soft" aria-label="Testing" />}
        {running && (
          <Button look="icon" icon={X} label="Cancel the test" onClick={() => cancelTest(id)} />
        )}
      </header>
      {error !== undefined ? (
        <Empty icon={CircleAlert} title="The test failed" advice={error} />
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
          title={running ? 'Testing…' : 'Not tested yet'}
          advice={
            whyUnplayable(parsed) ??
            'Test plays the tree on this scenario. From then on, the score follows your edits.'
          }
        />
      )}
    </section>
  );
}
