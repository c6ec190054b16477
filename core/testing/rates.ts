import { episodeSeed } from '../analysis/episodes';
import {
  intervalOf,
  quantitiesOf,
  quantityNamed,
  quantityText,
  spanText,
  valuesIn,
} from '../analysis/quantities';
import { InputError } from '../errors';
import { forTeamOf, type Program } from '../language/program/program';
import { counted } from '../wording';
import { usualEpisodesOf } from '../worlds/world';
import { type Check, playedOf, scenarioFor, type Subject, type TestHost } from './checking';
import { type InEpisodes, type Rate, TEST_LIMITS } from './format';

/** The shares of its episodes after which a rate is looked at. Most are clear at the first. */
const LOOKS = [1 / 16, 1 / 4, 1];
const FEWEST_TO_LOOK = 25;
/** As a multiple of a world's usual test. */
const USUAL_LENGTH = 4;
/** An early look must clear its bound by this many times its margin, so that looking thrice adds little error. */
const EARLY_STRICTNESS = 1.4;

/** A lone tree is used by every member. A team is played as it is. */
export function teamFor(program: Program, { team }: Pick<InEpisodes, 'team'>): Program {
  return team === undefined ? program : forTeamOf(program, team);
}

export async function rateCheck(rate: Rate, own: Subject, host: TestHost): Promise<Check> {
  const { side, bound, seed } = rate;
  teamFor(playedOf(own), rate);
  const scenario = await scenarioFor(host, rate.scenario);
  const measure = quantityNamed(quantitiesOf(scenario.world), rate.measure, 'test');
  if (measure.kind === 'outcome' && !(bound >= 0 && bound <= 1))
    throw new InputError(
      `${measure.label} is a rate, so its bound is from 0 to 1, or a percentage with "%".`,
    );
  if (measure.kind !== 'outcome' && rate.isPercentage)
    throw new InputError(`${measure.label} is not a rate, so its bound is a number without "%".`);
  const usual = Math.max(TEST_LIMITS.fewestForRate, USUAL_LENGTH * usualEpisodesOf(scenario.world));
  const { episodes: most = usual } = rate;
  const sign = side === 'at-least' ? 1 : -1;

  return async (subject, { isQuick }) => {
    const program = teamFor(playedOf(subject), rate);
    for (let look = 0; ; look++) {
      const episodes = Math.max(FEWEST_TO_LOOK, Math.ceil(most * (LOOKS[look] ?? 1)));
      const played = { scenario, program, episodes, seed };
      const table = await host.play(played);
      const values = valuesIn(scenario, table, measure.key);
      const interval = intervalOf(scenario, measure, values);
      const { mean, low, high } = interval;
      const isMet = sign * (mean - bound) >= 0;
      const margin = Math.abs((mean < bound ? high : low) - mean);
      const isLast = episodes >= most;
      const isClear = Math.abs(mean - bound) >= (isLast ? 1 : EARLY_STRICTNESS) * margin;
      if (!isClear && !isLast && !isQuick) continue;

      const passed = isMet || !isClear;
      const wanted = `${side.replace('-', ' ')} ${quantityText(measure, bound)}`;
      const verdict = !passed
        ? `so it is not ${wanted}`
        : isClear
          ? `which is ${wanted}`
          : `which is within sampling error of ${quantityText(measure, bound)}`;
      const worst = values.reduce(
        (found, value, at) => (sign * (value - (values[found] ?? 0)) < 0 ? at : found),
        0,
      );
      const turn = table.turns[worst] ?? 0;
      return {
        passed,
        message:
          `${measure.label} is ${quantityText(measure, mean)} in ${counted(episodes, 'episode')} of ${scenario.name} ` +
          `(95% interval ${spanText(measure, interval)}), ${verdict}.`,
        moment: {
          scenario,
          seed: episodeSeed(seed, worst),
          turn,
          member: 0,
          nodes: [],
          team: rate.team,
        },
        played,
      };
    }
  };
}
