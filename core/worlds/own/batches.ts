import type { Program } from '../../language/program/program';
import type { Profile } from '../../tracing/profile';
import { faultless } from '../../analysis/episodes';
import type { GameActor } from '../agents/engine';
import { counting } from '../controllers/probes';
import { emptyTable } from '../faults';
import type { EpisodeTable } from '../world';
import { rowOf } from './columns';
import { type Conditions, type Episode, type EpisodePlayer, Team } from './episode';
import type { Ending } from './simulation';
import type { OwnScenario } from './world';

interface Part {
  readonly team: Team;
  readonly seeds: Uint32Array;
}

export function conditionsOf({ world, settings }: OwnScenario): Conditions {
  const { isSerial, lastReadings } = world.version.survey;
  return { ...settings, declaration: world.declaration, isSerial, lastReadings };
}

/** A result is the whole team's, so each member's row holds it. */
export function enter(
  scenario: OwnScenario,
  table: EpisodeTable,
  episode: number,
  ending: Ending,
): void {
  const row = rowOf(scenario.world, ending);
  table.turns[episode] = ending.turns;
  for (let member = 0; member < table.agents; member++)
    table.values.set(row, (episode * table.agents + member) * row.length);
}

/** A table for each part. They are played as one batch, so that a program can have many under way. */
export function playParts(
  player: EpisodePlayer,
  scenario: OwnScenario,
  parts: readonly Part[],
): EpisodeTable[] {
  const blank = ({ team, seeds }: Part): EpisodeTable =>
    emptyTable(scenario.world, team.roots.length, seeds.length);
  const tables = parts.map(blank);
  /** The earliest of each part, whatever the order in which its episodes end. */
  const faults = new Map<Part, { episode: number; message: string }>();
  function* episodes(): Generator<Episode> {
    for (const [place, part] of parts.entries()) {
      for (let episode = 0; episode < part.seeds.length && !faults.has(part); episode++) {
        yield {
          team: part.team,
          seed: part.seeds[episode]!,
          ended: (ending) => enter(scenario, tables[place]!, episode, ending),
          faulted({ message }) {
            if (episode < (faults.get(part)?.episode ?? Infinity))
              faults.set(part, { episode, message });
          },
        };
      }
    }
  }
  player.play(episodes(), conditionsOf(scenario));
  return parts.map((part, place) => {
    const fault = faults.get(part)?.message;
    return fault === undefined ? tables[place]! : { ...blank(part), fault };
  });
}

/** Such a world has no map, so only nodes are counted. */
export function profilePart(
  player: EpisodePlayer,
  scenario: OwnScenario,
  program: Program,
  seeds: Uint32Array,
): Profile {
  const { probe, runs, successes } = counting<GameActor>(program);
  playParts(player, scenario, [{ team: new Team(program, probe), seeds }]).forEach(faultless);
  return { width: 0, height: 0, visits: [], deaths: [], runs, successes };
}
