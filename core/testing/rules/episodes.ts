import { episodeSeed } from '../../analysis/episodes';
import { required } from '../../errors';
import { counted, grouped } from '../../wording';
import { turnsOf } from '../../worlds/turns';
import { usualEpisodesOf } from '../../worlds/world';
import {
  type Check,
  playedOf,
  scenarioFor,
  type Subject,
  type TestHost,
  type Verdict,
} from '../checking';
import { evaluating, expressionIn, valueIn } from '../expressions';
import type { Rule } from '../format';
import { Pattern } from '../patterns';
import { actsText } from '../pins';
import { teamFor } from '../rates';
import { breachText, idleText, RuleMonitor } from './monitor';

/** Of a world's usual test. Each turn is traced, which takes far longer than playing it. */
const USUAL_SHARE = 0.1;
const QUICK_SHARE = 0.02;

/** Searches episodes for a turn that breaks a rule. Of those that it finds, it gives the earliest. */
export async function episodesCheck(rule: Rule, own: Subject, host: TestHost): Promise<Check> {
  const when = rule.when && expressionIn(playedOf(own), rule.when.text, 'condition');
  const pattern = new Pattern(playedOf(own), rule.pattern);
  const scenario = await scenarioFor(host, rule.scenario);
  const { episodes: most = Math.ceil(USUAL_SHARE * usualEpisodesOf(scenario.world)) } = rule;
  const expressions = [...(when ? [when] : []), ...pattern.expressions];

  return async (subject, { isQuick, onReached }) => {
    const program = evaluating(teamFor(playedOf(subject), rule), expressions);
    const least = isQuick ? Math.ceil(QUICK_SHARE * most) : most;
    let [episode, turns, applied, earliest] = [0, 0, 0, Infinity];
    let breach: Verdict | undefined;
    // A quick search goes on until the rule applies, or a run would breed trees that only fail at its end.
    for (; episode < (applied > 0 ? least : most); episode++) {
      const seed = episodeSeed(rule.seed, episode);
      const monitors: RuleMonitor[] = [];
      for await (const { turn, agents } of turnsOf(host, { scenario, program, seed })) {
        if (turn >= earliest) break;
        turns++;
        for (const [member, { decision, acts }] of agents.entries()) {
          for (const { node, origins } of acts) if (node) onReached?.(origins);
          const monitor = (monitors[member] ??= new RuleMonitor(rule));
          const holds = acts.length > 0 && (!when || valueIn(decision, when)?.kind === 'true');
          const match = holds
            ? acts.find((act) => pattern.matches(act, (node) => valueIn(decision, node)?.text))
            : undefined;
          const isBroken = monitor.isBrokenBy(holds, match !== undefined);
          if (monitor.applies) applied++;
          if (!isBroken) continue;
          const act = match ?? required(acts[0]);
          earliest = turn;
          breach = {
            passed: false,
            message: `On turn ${grouped(turn)} of episode ${grouped(episode + 1)} it ${breachText(rule, actsText([act]), 'turn')}.`,
            moment: { scenario, seed, turn, member, nodes: act.origins, team: rule.team },
          };
          break;
        }
      }
    }
    const searched = `${counted(episode, 'episode')} of ${scenario.name}`;
    if (breach)
      return { ...breach, message: `${breach.message} That is the earliest in ${searched}.` };
    if (applied === 0) return { passed: false, message: idleText(rule, searched) };
    return {
      passed: true,
      message: `No counter-example was found in ${searched}. The rule applied ${counted(applied, 'time')} in ${counted(turns, 'turn')}.`,
    };
  };
}
