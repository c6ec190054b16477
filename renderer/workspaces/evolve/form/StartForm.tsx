import { CircleAlert, type LucideIcon, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';

import { messageOf } from '#core/errors';
import { counted, grouped } from '#core/wording';

import { useBackend } from '../../../state/backend';
import { showRun } from '../../../state/navigation';
import { refreshRuns } from '../../../state/runs';
import { Button } from '../../../ui/Button';
import './form.css';

/** How long a form's runs would be. */
export interface Length {
  readonly runs: number;
  readonly generations: number;
  /** At most, in all of them: in their generations, and to choose and score their champions. */
  readonly episodes: { readonly search: number; readonly champion: number };
}

interface StartFormProps {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly header: ReactNode;
  /** What the fields come to, as a new object whenever they change. */
  readonly plan: { readonly refusal?: string };
  /** None if the plan is refused. */
  readonly length: Length | undefined;
  readonly warnings: readonly string[];
  /** It gives nothing if the user backs out. */
  readonly start: () => Promise<{ readonly id: number } | undefined>;
  readonly children: ReactNode;
}

function lengthText({ runs, generations, episodes }: Length): string {
  const several = runs > 1 ? `${runs} runs of ` : '';
  return `${several}${counted(generations, 'generation')}\nUp to ${counted(episodes.search + episodes.champion, 'episode')}`;
}

function partsText({ episodes: { search, champion } }: Length): string {
  return `${grouped(search)} in the search, and ${grouped(champion)} to choose and score the champion`;
}

/** The frame of a form that starts a run and then shows it. */
export function StartForm(props: StartFormProps): ReactNode {
  const { label, icon, header, plan, length, warnings, start, children } = props;
  /** What the service said, which stands until the plan or the backend changes. */
  const [refused, setRefused] = useState<string>();
  const [seenPlan, seePlan] = useState(plan);
  if (plan !== seenPlan) {
    seePlan(plan);
    setRefused(undefined);
  }
  useEffect(() => useBackend.subscribe(() => setRefused(undefined)), []);
  const [isStarting, setStarting] = useState(false);
  const refusal = plan.refusal ?? refused;

  const startAndShow = async (): Promise<void> => {
    const started = await start();
    if (!started) return;
    await refreshRuns();
    showRun('evolve', started.id);
  };
  return (
    <form
      className="pane"
      aria-label={label}
      onSubmit={(event) => {
        event.preventDefault();
        if (!length || isStarting) return;
        setRefused(undefined);
        setStarting(true);
        startAndShow()
          .catch((error: unknown) => setRefused(messageOf(error)))
          .finally(() => setStarting(false));
      }}
    >
      <header className="pane-header run-form-header">{header}</header>
      {children}
      <footer className="run-form-footer">
        {refusal && (
          <p className="notice danger" role="alert">
            <CircleAlert /> {refusal}
          </p>
        )}
        {[...new Set(warnings)].map((warning) => (
          <p key={warning} className="notice soft">
            <TriangleAlert /> {warning}
          </p>
        ))}
        <div className="row">
          <output
            className="grow faint figure"
            aria-label="Plan"
            title={length && partsText(length)}
          >
            {length && lengthText(length)}
          </output>
          <Button
            type="submit"
            look="primary"
            icon={icon}
            aria-busy={isStarting}
            label="Start"
            blocked={length ? undefined : 'Mend what is refused above first.'}
          />
        </div>
      </footer>
    </form>
  );
}
