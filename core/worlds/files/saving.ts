import { portableScenario } from '../own/scenario-file';
import type { Scenario } from '../world';

/* For a scenario that was made by the program, and so has no file of its own yet. */

export function scenarioFileName({ name }: Scenario, number = 1): string {
  return `${name.toLowerCase().replaceAll(/[^\p{L}\d]+/gu, '-')}${number > 1 ? `-${number}` : ''}.json`;
}

export function scenarioFileText({ json }: Scenario): string {
  return `${JSON.stringify(portableScenario(json), undefined, 2)}\n`;
}
