import { counted } from '../../wording';
import type { Rule } from '../format';

/** Follows one agent from tick to tick, and tells when it breaks a rule. */
export class RuleMonitor {
  /** On how many ticks in a row the condition has held. */
  private held = 0;
  private hasDone = false;

  constructor(private readonly rule: Pick<Rule, 'sense' | 'within'>) {}

  /** Whether the condition has now held for long enough that the rule applies. */
  get applies(): boolean {
    return this.held > this.rule.within;
  }

  /** As much of its past as can matter. */
  get state(): string {
    return `${Math.min(this.held, this.rule.within + 1)} ${this.hasDone}`;
  }

  isBrokenBy(holds: boolean, does: boolean): boolean {
    const { sense, within } = this.rule;
    this.held = holds ? this.held + 1 : 0;
    // With time to respond, once is enough for as long as the condition lasts.
    this.hasDone = holds && (does || (within > 0 && this.hasDone));
    return this.applies && (sense === 'never' ? does : !this.hasDone);
  }
}

/** How a rule was broken, as what follows "it". `done` is what the tree did instead, or what it must not have. */
export function breachText(
  { sense, within, when, pattern }: Rule,
  done: string,
  unit: string,
): string {
  const flat = (text: string): string => text.replaceAll(/\s+/g, ' ');
  const deed =
    sense === 'never'
      ? `does ${done}`
      : `${within > 0 ? 'has not done' : 'does not do'} ${flat(pattern.text)}`;
  if (!when) return deed;
  return `${deed}, though ${flat(when.text)} ${within > 0 ? `has held for ${counted(within + 1, unit)}` : 'holds'}`;
}

/** For a search in which the rule never applied, and which therefore shows nothing. */
export function idleText({ within, when }: Rule, searched: string): string {
  const what = when ? `${when.text.replaceAll(/\s+/g, ' ')} never held` : 'The tree never ran';
  return `${what}${within > 0 ? ' for long enough' : ''} in ${searched}, so nothing was checked.`;
}
