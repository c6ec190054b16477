import { required } from '../errors';
import { counted, listed, shortened } from '../wording';
import { type Appearances, appearancesIn, balanceWarnings } from './balance';
import type { Clip, ReplayedMatch } from './clips';
import { nameKey } from './score';
import { overlap } from './suggest';

/** Names that stand for more than one tree, or for both a tree and a person. */
function sharedNames(recordings: readonly ReplayedMatch[], people: readonly string[]): string[] {
  const bots = recordings.flatMap((recording) => recording.bots);
  const treeOf = new Map(bots.map(({ name, tree }) => [name, tree]));
  const shared = bots.filter(
    ({ name, tree }) => treeOf.get(name) !== tree || people.includes(name),
  );
  return [...new Set(shared.map(({ name }) => shortened(name)))];
}

/** Groups of names that a reader, or a tally, would take for one. */
function nearNames(everyone: readonly string[]): string[][] {
  const names = [...new Set(everyone)];
  return [...new Set(names.map(nameKey))]
    .map((key) => names.filter((name) => nameKey(name) === key).map((name) => shortened(name)))
    .filter(({ length }) => length > 1);
}

/** How a draft's clips treat its players, and whatever could spoil its results. */
export function reviewDraft(
  title: string,
  recordings: readonly ReplayedMatch[],
  cuts: readonly Clip[],
): { appearances: Appearances[]; warnings: string[] } {
  const clips = cuts.map((clip) => {
    const recording = required(recordings[clip.match]);
    return {
      ...recording.pairingOf(clip),
      map: recording.scenario.settings.map.join('\n'),
      hasBystanders: recording.players.length > 2,
    };
  });
  const everyone = recordings.flatMap(({ players }) => players);
  const people = recordings.flatMap(({ person }) => person?.name ?? []);
  const shared = sharedNames(recordings, people);
  const repeats = cuts.filter((clip, index) =>
    cuts.some((other, place) => place !== index && overlap(other, clip)),
  ).length;
  const warnings = [
    ...balanceWarnings({ title, clips, everyone, people }),
    shared.length > 0 && `Different players would be scored as one, named ${listed(shared)}.`,
    ...nearNames(everyone).map((names) => `${listed(names)} would be scored as different players.`),
    repeats > 0 && `Judges would see a moment twice, in ${counted(repeats, 'clip')}.`,
  ];
  return {
    appearances: appearancesIn(clips, everyone),
    warnings: warnings.filter((warning) => warning !== false),
  };
}
