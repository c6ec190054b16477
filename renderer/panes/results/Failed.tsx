import { CircleAlert } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';

import { episodeSeed } from '#core/analysis/episodes';
import type { TreeDocument } from '#core/language/checking/document';
import { LIMITS } from '#core/limits';
import type { TickError } from '#core/tasks/task';
import { grouped } from '#core/wording';
import { failedEpisodeIn, type FailurePoint } from '#core/worlds/own/failures';
import { tickErrorIn } from '#core/worlds/tick-error';

import { type OpenDocument, playable } from '../../state/documents/document';
import { usePreferences } from '../../state/preferences';
import { useRecordings } from '../../state/recordings';
import { useScenarios } from '../../state/scenarios';
import { type TestRequest, watch } from '../../state/tests';
import { usualWorld, useWorldState } from '../../state/worlds';
import { Button } from '../../ui/Button';
import { CodeFault, Empty } from '../../ui/notices';
import { goToNode } from '../debugger/session';

/** The service gives only a message, and perhaps a later episode's. Playing this one gives its node. */
function useTickError(shown: TreeDocument, episode: number | undefined): TickError | undefined {
  const { standing, world = usualWorld() } = useWorldState(shown);
  const { scenario } = useScenarios(world).chosen;
  const testSeed = usePreferences((preferences) => preferences.seed);
  const episodes = useMemo(() => {
    const program = playable(shown)?.program;
    if (!program || episode === undefined || standing !== 'ready') return undefined;
    return [{ scenario, program, seed: episodeSeed(testSeed, episode) }] as const;
  }, [shown, standing, scenario, testSeed, episode]);
  const [recording] = useRecordings(episodes).recordings ?? [];
  return useMemo(
    () => episodes && recording && tickErrorIn(episodes[0], recording),
    [episodes, recording],
  );
}

interface FailedProps {
  readonly document: OpenDocument;
  readonly error: string;
  /** When the simulator failed, if that is the cause. */
  readonly point: FailurePoint | undefined;
  readonly request: TestRequest | undefined;
  /** The first episode that an error in a tick stops, if that is the cause. */
  readonly faulty: number | undefined;
}

/** Why a test failed, with a way to the episode in which it did. */
export function Failed({
  document: { id, shown },
  error,
  point,
  request,
  faulty,
}: FailedProps): ReactNode {
  const fault = useTickError(shown, faulty);
  const failing = useMemo(
    () => request && point && failedEpisodeIn(request, point),
    [point, request],
  );
  const episode = fault ? faulty : failing;
  if (episode === undefined) {
    return shown.vocabulary.source ? (
      <CodeFault title="The test failed" message={error} />
    ) : (
      <Empty icon={CircleAlert} title="The test failed" advice={error} />
    );
  }
  const show = (): void => {
    watch(id, { episode, turn: LIMITS.turns });
    goToNode(shown, fault?.node);
  };
  if (!fault) {
    return (
      <CodeFault title={`The simulator fails in episode ${grouped(episode + 1)}`} message={error}>
        {Boolean(point?.turn) && (
          <Button label="Show it" hint="Replay up to its turn" onClick={show} />
        )}
      </CodeFault>
    );
  }
  return (
    <div className="scroll">
      <div className="banner fault tick-fault" role="alert">
        <CircleAlert />
        <span className="grow">
          <strong>An error stops episode {grouped(episode + 1)}.</strong> {fault.message}
        </span>
        <Button label="Show it" hint="Go to its node, and replay up to its turn" onClick={show} />
      </div>
    </div>
  );
}
