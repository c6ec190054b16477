import { X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';

import { messageOf } from '#core/errors';
import type { TreeDocument } from '#core/language/program/document';
import { counted } from '#core/wording';
import { worldOrUsual } from '#core/worlds/registry';

import { useScenarios } from '../scenarios/store';
import { usePreferences } from '../shell/preferences';
import { useShell } from '../shell/state';
import { useChoice } from '../shell/world-choices';
import { playable, whyUnplayable } from '../testing/playable';
import { Button } from '../ui/Button';
import { useOverlays } from './overlay';
import { coverage, impact } from './survey';
import './debugger.css';

const SURVEYS = {
  coverage: {
    run: coverage,
    title: 'The share of decisions in which each node ran without failing',
  },
  impact: { run: impact, title: 'What each branch does for fitness, against switching it off' },
};

const DELAY_AFTER_EDIT = 250;

/** Runs the chosen survey, again after each edit, and says what its figures mean. */
export function SurveyBar({
  shown,
  survey,
}: {
  readonly shown: TreeDocument;
  readonly survey: keyof typeof SURVEYS;
}): ReactNode {
  const { scenario } = useScenarios(worldOrUsual(shown)).chosen;
  const episodes = useChoice(worldOrUsual(shown), 'episodes');
  const seed = usePreferences((preferences) => preferences.seed);
  const [state, setState] = useState<{ progress: number; error?: string }>();

  useEffect(() => {
    const { program, text } = playable(shown) ?? {};
    if (!program || !text) return undefined;
    const running = new AbortController();
    const { signal } = running;
    const test = { program: text, scenario: scenario.json, episodes, seed };
    const run = async (): Promise<void> => {
      for await (const { readings, progress } of SURVEYS[survey].run({
        program,
        test,
        objective: scenario,
        signal,
      })) {
        if (signal.aborted) return;
        useOverlays.setState({ survey: { document: shown, readings } });
        setState({ progress });
      }
    };
    const timer = setTimeout(() => {
      run().catch(
        (error: unknown) => signal.aborted || setState({ progress: 1, error: messageOf(error) }),
      );
    }, DELAY_AFTER_EDIT);
    return () => {
      clearTimeout(timer);
      running.abort();
      useOverlays.setState({ survey: undefined });
      setState(undefined);
    };
  }, [shown, survey, scenario, episodes, seed]);

  const trouble = whyUnplayable(shown) ?? state?.error;
  const caption = `${SURVEYS[survey].title}, over ${counted(episodes, 'episode')} of ${scenario.name}`;
  return (
    <div className="survey-bar row" role="status" aria-label="Survey">
      <span className="grow soft ellipsis" title={caption}>
        {trouble ?? caption}
      </span>
      {!trouble && state?.progress !== 1 && (
        <progress aria-label="Measuring" value={state?.progress} />
      )}
      <Button
        look="icon"
        icon={X}
        label="Hide these figures"
        onClick={() => useShell.setState({ survey: undefined })}
      />
    </div>
  );
}
