import { expect, test, vi } from 'vitest';

import { inPieces } from '#main/service/background/streams';
import { scenarioNamed } from '#test/support/search';
import { openService } from '#test/support/service';

const scenario = JSON.stringify({ turns: 12, map: ['S...X', '.....'] });
const TEST = { program: '(GoTo RandBoundary)', scenario, episodes: 30, seed: 3 };
const ENDLESS = { ...TEST, scenario: scenarioNamed('basic').json, episodes: 1e6 };

async function all<Piece>(stream: AsyncIterable<Piece>): Promise<Piece[]> {
  const pieces: Piece[] = [];
  for await (const piece of stream) pieces.push(piece);
  return pieces;
}

test("a large test is cut up on another thread, plays on the service's workers, and comes in pieces", async () => {
  const { api, service } = openService();
  const lent = vi.spyOn(service.pool, 'runBatch');
  const small = await api.evaluation.test(TEST);
  expect(lent).not.toHaveBeenCalled();

  const long = { ...TEST, program: `${TEST.program}\n;${'-'.repeat(40_000)}` };
  expect(await api.evaluation.test(long)).toEqual(small);
  expect(lent).toHaveBeenCalled();
  await expect(api.evaluation.test({ ...long, program: `(${long.program}` })).rejects.toMatchObject(
    {
      code: 'BAD_REQUEST',
    },
  );

  const events = await all(await api.comparison.score({ ...TEST, episodes: 4500 }));
  const pieces = events.flatMap((event) => ('episodes' in event ? [event.episodes] : []));
  expect(pieces.length).toBeGreaterThan(1);
  expect(pieces.flat()).toHaveLength(4500);
  expect(pieces.flat().slice(0, 30)).toEqual(small.episodes);
  expect(events.at(-1)).toMatchObject({ summary: { episodes: 4500 } });
});

test('a large tree is read for its recording on another thread too', async () => {
  const { api, service } = openService();
  const lent = vi.spyOn(service.pool, 'runBatch');
  const small = await api.evaluation.record(TEST);
  expect(lent).not.toHaveBeenCalled();
  const program = `${TEST.program}\n;${'-'.repeat(40_000)}`;
  expect(await api.evaluation.record({ ...TEST, program })).toEqual(small);
  expect(lent).toHaveBeenCalledOnce();
});

test('a job plays no more once its caller aborts it', async () => {
  const { api, service } = openService();
  const lent = vi.spyOn(service.pool, 'runBatch');
  const stopping = new AbortController();
  const stream = await api.simplify.prune({ ...ENDLESS, defines: [] }, stopping);
  // No cut is decided for a long time, and the episodes are counted meanwhile.
  while ((await stream.next()).value.episodes === 0);
  const drain = async () => {
    while (!(await stream.next()).done);
  };
  const next = drain().catch(() => 'stopped');
  stopping.abort();
  expect(await next).toBe('stopped');
  const batches = lent.mock.calls.length;
  await Promise.allSettled(lent.mock.results.map(({ value }) => value));
  expect(lent).toHaveBeenCalledTimes(batches);
});

test('a long text is cut between its characters, and never within one', async () => {
  const text = `a${'🌳'.repeat(600_000)}`;
  const pieces = await all(inPieces([text]));
  expect(pieces.length).toBeGreaterThan(2);
  expect((await new Blob(pieces).text()) === text).toBe(true);
});
