import fc from 'fast-check';
import { expect, test, vi } from 'vitest';

import { proportionOf } from '#core/analysis/interval';
import { InputError, required } from '#core/errors';
import { appearancesIn, balanceWarnings, chooseBalanced, sidesToSwap } from '#core/study/balance';
import { type Answer, votesBy } from '#core/study/ballot';
import { readBallot } from '#core/study/ballot-file';
import { type Clip, cutClips, ReplayedMatch } from '#core/study/clips';
import { reviewDraft } from '#core/study/review';
import { scoreStudy } from '#core/study/score';
import { suggestClips, unusedMeetings } from '#core/study/suggest';
import { footageOf } from '#core/worlds/arena/replay/footage';
import { propertyRandom, propertySeed } from '#test/support/seeds';
import { arenaWith, ballotText, bot, botMatch } from '#test/support/studies';

const pair = (players: string) => ({
  players: [required(players[0]), required(players[1])] as const,
  map: 'hall',
  hasBystanders: false,
});
const tally = (players: string, votes: Partial<Record<Answer, number>>) => ({
  clip: players,
  firstPlayer: required(players[0]),
  secondPlayer: required(players[1]),
  votes: votesBy((answer) => votes[answer] ?? 0),
});

test('Wilson’s interval is the one that Newcombe (1998) works out', () => {
  expect(proportionOf(81, 263)).toMatchObject({
    low: expect.closeTo(0.2553, 4),
    high: expect.closeTo(0.3662, 4),
  });
  expect(proportionOf(0, 20)).toMatchObject({
    low: expect.closeTo(0, 9),
    high: expect.closeTo(0.1611, 4),
  });
});

test('a clip is dropped over 30% nonsense but not at it, and 50% passes', () => {
  const { players, clips, bias } = scoreStudy([
    tally('AB', { first: 4, second: 2, both: 1, no_sense: 3 }),
    tally('CA', { second: 6, no_sense: 4 }),
  ]);
  expect(clips.map(({ isDropped }) => isDropped)).toEqual([false, true]);
  expect(players).toMatchObject([
    { name: 'A', votes: 5, chances: 10, humanness: 0.5, passes: true },
    { name: 'B', votes: 3, humanness: 0.3, passes: false },
    { name: 'C', clips: 0, humanness: null },
  ]);
  expect(bias).toMatchObject({ followed: 4, other: 2 });
});

test('the camera follows everyone in half of their clips, or within one', () => {
  const pairs = fc.array(fc.stringMatching(/^[A-F]{2}$/), { maxLength: 30 });
  const property = fc.property(pairs, (names) => {
    const swaps = sidesToSwap(names.map(pair));
    const turned = names.map((each, index) => pair(swaps[index] ? `${each[1]}${each[0]}` : each));
    for (const { clips, followed } of appearancesIn(turned)) {
      expect(Math.abs(2 * followed - clips)).toBe(clips % 2);
    }
  });
  fc.assert(property, { seed: propertySeed(), numRuns: 200 });
});

test('clips are chosen so that everyone appears equally often, in any order of candidates', () => {
  const candidates = [
    'AB',
    'AB',
    'AB',
    'AB',
    'AC',
    'AC',
    'AD',
    'AE',
    'BC',
    'BD',
    'BE',
    'CD',
    'CE',
    'DE',
  ];
  for (let seed = 0; seed < 30; seed++) {
    const kept = [pair('AB')];
    const chosen = chooseBalanced(propertyRandom(seed).shuffled(candidates).map(pair), 9, kept);
    expect(appearancesIn([...kept, ...chosen]).map(({ clips }) => clips)).toEqual([4, 4, 4, 4, 4]);
  }
  expect(chooseBalanced([pair('AB')], 5)).toHaveLength(1);
});

test('the builder warns of what it cannot balance, and of nothing else', () => {
  const plan = { title: 'Trial', everyone: ['H', 'B', 'C'], people: ['H'] };
  const even = ['HB', 'BC', 'CH'].map(pair);
  expect(balanceWarnings({ ...plan, clips: even })).toEqual([]);
  expect(balanceWarnings({ ...plan, clips: [pair('HB')] })).toEqual([
    'Players do not appear equally often: 1 clip of H and B, but 0 clips of C.',
    expect.stringContaining('cannot follow H and B in exactly half'),
  ]);
  expect(balanceWarnings({ ...plan, clips: even, people: [], title: 'Is c human?' })).toEqual([
    expect.stringContaining('No clip has a person'),
    'Judges see the title, and it names C.',
  ]);
  const clips = even.with(1, { ...pair('BC'), map: 'pits' });
  expect(balanceWarnings({ ...plan, clips })).toEqual([expect.stringContaining('only on maps')]);
  const crowded = even.map((clip) => ({ ...clip, hasBystanders: clip.players.includes('H') }));
  expect(balanceWarnings({ ...plan, clips: crowded })).toEqual([
    expect.stringContaining('Only the clips with a person have bystanders'),
  ]);
});

const DUEL = botMatch(11, 300);
const duel = new ReplayedMatch(DUEL);
const warningsOn = (recordings: ReplayedMatch[], clips: Clip[]) =>
  reviewDraft('Trial', recordings, clips).warnings.join(' ');

test('suggested clips show both players near each other, and never overlap', () => {
  const meetings = duel.meetings(40).toSorted((a, b) => a.from - b.from);
  expect(meetings.length).toBeGreaterThan(2);
  expect(
    meetings.slice(1).every(({ from }, index) => from - required(meetings[index]).from >= 40),
  ).toBe(true);
  for (const meeting of meetings) {
    const { frames } = footageOf(duel.replay, meeting);
    expect(frames).toHaveLength(40);
    const near = frames.filter(
      ({ players: [a, b] }) => a && b && Math.abs(a.x - b.x) + Math.abs(a.y - b.y) <= 16,
    );
    expect(near.length).toBeGreaterThanOrEqual(5);
  }
});

test('suggestions repeat no moment, and a review names repeats, shared names and near ones', () => {
  const recordings = [
    duel,
    new ReplayedMatch(botMatch(4, 200, bot('Nizor', 'Expert'), bot('Mirror', 'mirror'))),
  ];
  const suggest = (kept: Clip[], count: number) =>
    suggestClips(recordings, kept, { count, turns: 50 });
  const first = suggest([], 2);
  expect(first.map(({ match }) => match)).toEqual([0, 1]);
  const all = [...first, ...suggest(first, 100)];
  expect(all).toHaveLength(recordings.flatMap((each) => each.meetings(50)).length);
  expect(warningsOn(recordings, all)).toContain('scored as one, named Expert.');
  expect(warningsOn(recordings, all)).toContain('Mirror and mirror would be scored as');
  expect(warningsOn(recordings, all)).not.toContain('twice');
  expect(warningsOn(recordings, [...first, ...first])).toContain('a moment twice, in 4 clips');
});

test('among three players, nobody’s same moment is suggested beside each of the others', () => {
  const scenario = arenaWith(150, bot('Mirror'), bot('Nizor')).json;
  const melee = new ReplayedMatch({ ...DUEL, scenario });
  const every = unusedMeetings(melee, 0, 50, []);
  expect(warningsOn([melee], every)).toContain('a moment twice');
  const suggested = suggestClips([melee], [], { count: 100, turns: 50 });
  // Any two pairs of three players share one.
  const starts = suggested.map(({ from }) => from).toSorted((a, b) => a - b);
  expect(starts.length).toBeGreaterThan(1);
  expect(starts.slice(1).every((from, index) => from - required(starts[index]) >= 50)).toBe(true);
});

test('footage is the same whatever the players are called, and follows the chosen seat', async () => {
  const { from } = required(duel.meetings(40).find((meeting) => meeting.hits > 0));
  const matches = [DUEL, botMatch(11, 300, bot('Expert', 'Cy'), bot('Mirror', 'Di'))];
  const clips: Clip[] = [
    { match: 0, seats: [0, 1], from, turns: 40 },
    { match: 1, seats: [0, 1], from, turns: 40 },
    { match: 1, seats: [1, 0], from, turns: 40 },
  ];
  const breathe = vi.fn<() => Promise<void>>();
  const cut = await cutClips({ matches, clips }, 1, breathe);
  const following = (name: string) => required(cut.find((clip) => clip.firstPlayer === name));
  expect(following('Cy').footage).toEqual(following('Expert').footage);
  expect(following('Di').secondPlayer).toBe('Cy');
  expect(following('Di').footage.frames.map(({ players }) => players.toReversed())).toEqual(
    following('Cy').footage.frames.map(({ players }) => players),
  );
  expect(breathe).toHaveBeenCalledTimes(clips.length);
});

test.each([
  [{ turns: 201 }, '20 seconds at most'],
  [{ from: 2 }, 'past the end of Match 1'],
  [{ seats: [1, 1] as const }, 'two of the players'],
])('a clip with %o is refused', async (change, cause) => {
  const clips = [{ match: 0, seats: [0, 1] as const, from: 0, turns: 5, ...change }];
  await expect(cutClips({ matches: [botMatch(1, 5)], clips }, 1)).rejects.toThrow(cause);
});

const STUDY = { key: 'k', title: 'Spring', clips: 2 };
const read = (text: string) => readBallot({ file: 'b.json', text }, STUDY);

test.each([
  [
    ballotText(STUDY, ['first', null]),
    'b.json has 1 vote for 2 clips. Only complete ballots count.',
  ],
  [ballotText(STUDY, ['first']), 'Only complete ballots count.'],
  [
    ballotText({ key: 'x', title: 'Autumn' }, []),
    'b.json is a ballot of the study "Autumn", so it does not count in "Spring".',
  ],
  [
    ballotText(STUDY, ['first', 'maybe' as Answer]),
    /b\.json:11:5: votes\[1\] should be first, second/,
  ],
  [ballotText(STUDY, [], { version: 2 }), 'version'],
  ['{"turns": 3}', 'not a ballot'],
  [' '.repeat(100_001), 'past the limit'],
])('a bad ballot is refused with its cause (%#)', (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});

test('a mangled ballot is read whole or refused, and never crashes', () => {
  const sound = ballotText(STUDY, ['both', 'no_sense']);
  expect(read(`\uFEFF${sound.replaceAll('\n', '\r\n')}`).votes).toEqual(['both', 'no_sense']);
  const piece = fc.oneof(fc.string({ maxLength: 3 }), fc.json({ maxDepth: 1 }));
  const property = fc.property(fc.nat(sound.length), fc.nat(12), piece, (at, cut, text) => {
    let outcome: unknown;
    try {
      outcome = read(sound.slice(0, at) + text + sound.slice(at + cut)).votes.length;
    } catch (error) {
      outcome = error;
    }
    expect(outcome === 2 || outcome instanceof InputError).toBe(true);
  });
  fc.assert(property, { seed: propertySeed(), numRuns: 500 });
});
